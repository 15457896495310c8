import { api } from '@parapet/core';
import { SEED_PHRASE, startRansomTrail, TRAIL } from '@parapet/testkit/ransom-trail';
import { expect } from '@playwright/test';
import { openLive, rowsOf, test } from './support/console';
import { expectUsable } from './support/usable';

test('a ransom note leads to its wallet, its payment and the exchange that the funds reached', async ({
  admin: page,
  program,
}) => {
  const explorer = await startRansomTrail(program.client);
  try {
    const body = { address: TRAIL.exchange, kind: 'exchange', name: '<b>Larkspur</b>' } as const;
    await program.client.call(api.addressLabels.set, { body });
    const sent = [];
    page.on('request', (request) => sent.push(request.url(), request.postData()));
    await openLive(page, '/cryptocurrency-tracking');
    const input = page.getByLabel('Address or ransom note');
    const analyze = async (text: string) => {
      await input.fill(text);
      await input.press('Enter');
      await expect(input).toBeEmpty();
    };
    await expect(page.getByRole('button', { name: 'Analyze' })).toBeDisabled();
    await analyze(SEED_PHRASE);
    await expect(page.getByRole('alert')).toContainText('seed phrase');
    await page.getByRole('searchbox').fill(SEED_PHRASE);
    await page.keyboard.press('Enter');
    await expect(page.getByText('Could not filter', { exact: true })).toBeVisible();
    expect(sent.join()).not.toContain('abandon');
    await analyze(` ${TRAIL.victim.replace(/4$/, '5')} `);
    await expect(page.getByRole('alert')).toContainText(/Not a valid address.*checksum/);

    await analyze(`Your files are locked.\nSend 1.5 BTC to ${TRAIL.ransom}.`);
    await expect(page.getByRole('main')).toContainText(/1 valid address.*Not screened/);
    await expectUsable(page, 'an analysis');
    await page.getByRole('button', { name: 'Label', exact: true }).click();
    await page.getByLabel('Name').fill('Paper Kite');
    await page.getByLabel('Kind').selectOption('ransomware');
    await page.getByRole('button', { name: 'Save' }).click();
    await page.getByRole('button', { name: 'Track', exact: true }).click();
    await expect(page.getByRole('link', { name: /^Transactions/ })).toContainText(
      'No history read',
    );

    await page.getByRole('button', { name: 'Open Wallet' }).click();
    const panel = page.getByRole('dialog', { name: 'Wallet' });
    await panel.getByRole('button', { name: 'Read history' }).click();
    await expect(page.getByRole('alertdialog')).toContainText(TRAIL.ransom);
    expect(explorer.requests).toEqual([]);
    await page.getByRole('alertdialog').getByRole('button', { name: 'Read history' }).click();
    await expect(panel).toContainText(/Balance0 BTCTransactions2/);

    await panel.getByRole('radio', { name: 'Follow Funds' }).click();
    await panel.getByRole('button', { name: 'Follow', exact: true }).click();
    await panel.getByRole('button', { name: 'Label: <b>Larkspur</b>', exact: true }).click();
    await expect(panel).toContainText(new RegExp(`Hop 2.*${TRAIL.exchange}`));
    await expectUsable(page, 'a trace');
    await page.keyboard.press('Escape');

    await page.getByRole('link', { name: /^Ransom Paid.*\$90K/ }).click();
    await expect(rowsOf(page, 'Ransomware payments')).toContainText([/Paper Kite1\.5 BTC\$90,000/]);
  } finally {
    await explorer.stop();
  }
});
