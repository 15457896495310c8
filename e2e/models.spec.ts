import { expect } from '@playwright/test';
import { rowsOf, test } from './support/console';
import { importFiles } from './support/samples';
import { expectUsable } from './support/usable';

// The server refuses a parameter that is out of range.
test.use({ expectsFailedRequests: true });

const BEATS = Array.from({ length: 30 }, (_, beat) =>
  JSON.stringify({
    ts: 1740823200 + beat * 60 + (beat % 3),
    uid: `C${beat}`,
    'id.orig_h': '10.0.0.5',
    'id.orig_p': 40000 + beat,
    'id.resp_h': '203.0.113.50',
    'id.resp_p': 443,
    proto: 'tcp',
    conn_state: 'SF',
    orig_bytes: 300,
    resp_bytes: 900,
    orig_pkts: 6,
    resp_pkts: 5,
  }),
).join('\n');

test('a model that was off and tuned finds a beacon once it is retrained', async ({
  admin: page,
  program,
}) => {
  const switchModels = async () => {
    await page.getByRole('switch', { name: 'Run the models' }).click();
    await page.getByRole('button', { name: 'Save AI Detection' }).click();
  };
  await page.goto('/settings?tab=security');
  await switchModels();
  await page.getByRole('link', { name: 'View Models' }).click();
  await expect(page.getByText('so no model sees new events')).toBeVisible();
  await importFiles(program.client, { 'conn.log': BEATS });
  await page.getByRole('main').getByRole('link', { name: 'Settings' }).click();
  await switchModels();
  await page.getByRole('link', { name: 'View Models' }).click();

  await rowsOf(page, 'Models')
    .filter({ hasText: /Beaconing.*No events/ })
    .press('Enter');
  const save = page.getByRole('button', { name: 'Save Parameters' });
  await page.getByLabel('Fewest connections').fill('5');
  await save.click();
  await expect(page.getByText('must be a whole number from 8 to 96')).toBeVisible();
  await page.getByLabel('Fewest connections').fill('20');
  await save.click();
  await expect(page.getByRole('button', { name: 'Reset to Defaults' })).toBeVisible();
  await page.getByRole('button', { name: 'Retrain' }).click();
  await page.getByRole('alertdialog').getByRole('button', { name: 'Retrain' }).click();
  await page.getByRole('link', { name: 'Its alerts' }).click();
  await page.locator('tbody tr').first().press('Enter');
  await expect(page.getByText(/30 connections, every 6\d s/).first()).toBeVisible();

  await page.getByRole('link', { name: 'Host 10.0.0.5' }).click();
  await expect(page.getByRole('link', { name: /^Events 30/ })).toBeVisible();
  await expect(page.getByText('10.0.0.5 is beaconing to 203.0.113.50')).toBeVisible();
  await expect(page.getByRole('heading', { name: 'Connections to' })).toBeVisible();
});

test("a baseline says how far it is learnt, and leads to the host's page", async ({
  admin: page,
  program,
}) => {
  await importFiles(program.client, { 'conn.log': BEATS });
  await page.goto('/ai-threat-detection?tab=behaviour');
  await rowsOf(page, 'Baselines').filter({ hasText: 'Learning: 1 of 10 days' }).press('Enter');
  await expect(page.getByRole('heading', { name: 'Outside ports' })).toBeVisible();
  await expectUsable(page, 'a baseline');
  await page.getByRole('link', { name: 'Open host page' }).click();
  await expect(page.getByRole('heading', { name: '10.0.0.5', level: 1 })).toBeVisible();
});
