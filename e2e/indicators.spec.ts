import { readFile } from 'node:fs/promises';
import { expect } from '@playwright/test';
import { openLive, rowsOf, test, toastOf } from './support/console';
import { ACCESS_LOG, importFiles, LISTED } from './support/samples';
import { expectUsable } from './support/usable';

const PAGE = '/advanced-threat-intelligence';

test('a pasted report says that we were hit, and its alert leads to a mark that can be undone', async ({
  admin: page,
  program,
}) => {
  await importFiles(program.client, { 'access.log': ACCESS_LOG });
  await openLive(page, PAGE);
  await page.getByRole('button', { name: 'Paste a Report' }).click();
  await page
    .getByRole('textbox', { name: 'Report' })
    .fill('The lure invoice.zip calls 203.0.113[.]7 and\nthen evil[.]example and spare[.]example.');
  await page.getByRole('button', { name: 'Find Indicators' }).click();
  await expect(page.getByRole('checkbox', { name: 'invoice[.]zip' })).not.toBeChecked();
  await page.getByRole('checkbox', { name: 'spare[.]example' }).uncheck();
  await page.getByLabel('Name', { exact: true }).fill('Advisory 12');
  await expectUsable(page, 'the preview');
  await page.getByRole('button', { name: 'Keep and Search the Logs' }).click();
  await expect(page.getByText('The logs hold 1 of the 2 indicators')).toBeVisible();

  await page.getByRole('link', { name: 'View Alerts' }).click();
  await rowsOf(page, 'Alerts').press('f');
  await toastOf(page).getByRole('button', { name: 'Mark the value' }).click();
  await expect(toastOf(page)).toContainText('False positive: 203');

  await page.goto(`${PAGE}?tab=iocs&sighted=true`);
  await rowsOf(page, 'Indicators').press('Enter');
  const panel = page.getByRole('dialog');
  await expect(panel).toContainText(/ada marked it as a false positive.*Advisory 12/);
  await expectUsable(page, 'the indicator');
  await panel.getByRole('button', { name: 'Undo' }).click();
  await expect(panel).toContainText('Listed for detection');
});

test('values are looked up in bulk, exported and published for a firewall', async ({
  admin: page,
  program,
}) => {
  await importFiles(program.client, {
    'feed.csv': `type,value,tlp\nip,${LISTED},green\nip,203.0.113.9,red\n`,
  });
  await openLive(page, `${PAGE}?tab=iocs`);
  await page.getByRole('button', { name: 'Bulk Lookup' }).click();
  await page.getByRole('textbox', { name: 'Values' }).fill(`198.51.100.4\n${LISTED}`);
  await page.getByRole('button', { name: 'Look Up', exact: true }).click();
  await expect(rowsOf(page, 'Results')).toContainText(['Malicious', 'Not listed']);
  await page.keyboard.press('Escape');

  await page.getByRole('button', { name: 'Export', exact: true }).click();
  await expect(page.getByText('marked above TLP:GREEN: 1 indicator')).toBeVisible();
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Download' }).click();
  const { objects } = JSON.parse(await readFile(await (await download).path(), 'utf8'));
  expect(objects.filter(({ pattern }) => pattern)).toMatchObject([{ name: LISTED }]);

  await page.getByRole('tab', { name: 'Block Lists' }).click();
  await page.getByRole('button', { name: 'Add Block List' }).click();
  await page.getByLabel('Name').fill('Edge');
  await page.getByRole('button', { name: 'Publish' }).click();
  const address = await page.getByText('/api/block/').textContent();
  expect(await (await fetch(address)).text()).toBe(`${LISTED}\n`);
  await page.getByRole('button', { name: 'Done' }).click();
  await expect(rowsOf(page, 'Block Lists')).toContainText('Served');
});
