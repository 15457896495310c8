import { importText } from '@parapet/testkit/import-text';
import { ransomLookReply } from '@parapet/testkit/intel-replies';
import { expect } from '@playwright/test';
import { openLive, rowsOf, test } from './support/console';
import { expectUsable } from './support/usable';

test.use({ expectsFailedRequests: true });

test('a watched name goes from unchecked to nothing found to an alert', async ({
  admin: page,
  program,
}) => {
  await openLive(page, '/advanced-threat-intelligence?tab=dark-web');
  const tab = page.getByRole('tabpanel');
  await expect(tab).toContainText('Nothing is watched');
  await page.getByRole('button', { name: 'Watch a Domain or Name' }).click();
  const field = page.getByLabel('Domain or company name');
  await field.fill('Bank');
  await field.press('Enter');
  await expect(page.getByRole('dialog')).toContainText('too common');
  await field.fill('Wren Works Ltd');
  await field.press('Enter');
  await expect(tab).toContainText('no source has delivered');
  await importText(program.client, 'recent.json', ransomLookReply('Someone Else'));
  await expect(tab).toContainText('Checked 1 watched term against 1 notice');

  await importText(program.client, 'recent.json', ransomLookReply('<b>Wren Works</b>'));
  await rowsOf(page, 'Leaks').getByText('<b>Wren Works</b>').click();
  await expect(page.getByRole('dialog')).toContainText("a criminal's claim");
  await expectUsable(page, 'a leak notice');
  await page.getByRole('link', { name: 'View Alerts' }).click();
  await expect(rowsOf(page, 'Alerts')).toContainText(['Wren Works Ltd is named in a leak claim']);
});

test("a region's card leads to its alerts, and a new install has no forecast", async ({
  admin: page,
  program,
}) => {
  // Only ever looked up in the offline data.
  const address = '141.1.1.1';
  await importText(program.client, 'listed.txt', `${address}\n`);
  const event = { time: new Date(), 'source.ip': '10.0.0.5', 'destination.ip': address };
  await importText(program.client, 'firewall.jsonl', JSON.stringify(event));
  await openLive(page, '/intelligence?tab=forecast');
  await expect(page.getByText('Not enough history')).toHaveCount(3);
  await page.getByRole('tab', { name: 'Geospatial Analysis' }).click();
  await expect(page.getByRole('link', { name: /Germany/ })).toContainText('1');
  await expectUsable(page, 'alerts by country');
  await page.getByRole('link', { name: /Europe/ }).click();
  await expect(rowsOf(page, 'Alerts')).toContainText([address]);
});
