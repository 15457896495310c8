import { readFileSync } from 'node:fs';
import { api } from '@parapet/core';
import { expect } from '@playwright/test';
import { openLive, test } from './support/console';

const BACKUP = readFileSync('packages/engines/src/site-files/testdata/kuma-backup.json', 'utf8');

test('a dropped Kuma backup is previewed, imported and exported', async ({
  admin: page,
  program,
}) => {
  await openLive(page, '/website-monitoring');
  await page.getByRole('button', { name: 'Import Websites' }).click();
  const dialog = page.getByRole('dialog');
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], 'backup.json'));
    return transfer;
  }, BACKUP);
  await dialog.dispatchEvent('drop', { dataTransfer });
  await expect(dialog).toContainText('7 websites would be added, 2 skipped');
  await expect(dialog).toContainText('Parapet has no ping monitor');
  expect(await program.client.call(api.websites.list)).toEqual([]);

  await dialog.getByRole('button', { name: 'Import', exact: true }).click();
  await expect(dialog).toContainText('7 websites added');
  await dialog.getByRole('button', { name: 'Done' }).click();
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Export YAML' }).click();
  expect(readFileSync(await (await download).path(), 'utf8')).toContain('- name: Nightly job');
});
