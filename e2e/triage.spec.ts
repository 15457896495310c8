import { api } from '@parapet/core';
import { expect } from '@playwright/test';
import { openLive, rowsOf, test, toastOf } from './support/console';
import { importFiles } from './support/samples';

const ADDRESSES = ['203.0.113.1', '203.0.113.2', '203.0.113.3'];

test('an analyst empties the queue by keyboard, and is told of a colleague who was first', async ({
  admin: page,
  program: { client },
}) => {
  await importFiles(client, {
    'app.jsonl': ADDRESSES.map((address) =>
      JSON.stringify({ 'source.ip': address, '@timestamp': new Date() }),
    ).join('\n'),
    'bad.txt': ADDRESSES.join('\n'),
  });
  await openLive(page, '/threats');
  const rows = rowsOf(page, 'Alerts');
  await expect(rows).toHaveCount(3);
  await page.keyboard.type('jn');
  await expect(page.getByRole('textbox', { name: 'Comment' })).toBeFocused();
  await page.keyboard.type('Seen it');
  await page.keyboard.press('Control+Enter');
  await expect(rows.first()).toBeFocused();
  await page.keyboard.type('xxcf');
  await expect(rows).toHaveCount(1);

  await page.keyboard.type('jc');
  await expect(page.getByRole('dialog', { name: 'Close' })).toBeVisible();
  const [{ id }] = await client.all(api.alerts.list);
  await client.call(api.alerts.acknowledge, { params: { id }, body: {} });
  await expect(page.locator('tbody tr')).toContainText('Acknowledged');
  await page.keyboard.press('t');
  await expect(toastOf(page)).toContainText('acknowledged it. Your change was not made.');

  await page.keyboard.type('js');
  await expect(page.getByRole('dialog')).toContainText('It would have hidden 1 of 3');
  await page.keyboard.type('Our own scanner\n');
  await expect(page.getByText('No active threats detected')).toBeVisible();
  await page.getByRole('tab', { name: 'Defense Systems' }).click();
  await expect(rowsOf(page, 'Detectors').first()).toContainText('0% of 2');
});
