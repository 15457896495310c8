import { expect } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { test } from './support/console';

test('an operator sets a schedule, backs up now and downloads the backup', async ({ admin }) => {
  await admin.goto('/settings?tab=backups');
  await admin.getByLabel('How often').selectOption('1d');
  await admin.getByLabel('Time of day').fill('25:00');
  await admin.getByRole('button', { name: 'Save Schedule' }).click();
  await expect(admin.getByText('Must be a time of day')).toBeVisible();
  await admin.getByLabel('Time of day').fill('04:30');
  await admin.getByRole('button', { name: 'Save Schedule' }).click();
  await expect(admin.getByText('Every day at 04:30')).toBeVisible();

  await admin.getByRole('button', { name: 'Back Up Now' }).click();
  await expect(admin.getByText('Succeeded')).toBeVisible();
  const downloading = admin.waitForEvent('download');
  await admin.getByRole('button', { name: 'Download' }).click();
  const download = await downloading;
  expect(download.suggestedFilename()).toMatch(/-manual\.tar\.gz$/);
  expect(gunzipSync(readFileSync(await download.path())).includes('SHA256SUMS')).toBe(true);
});
