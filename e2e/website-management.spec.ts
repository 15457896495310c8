import { api, HIDDEN } from '@parapet/core';
import { expect } from '@playwright/test';
import { rowsOf, test, toastOf } from './support/console';
import { checkWebsite } from './support/samples';
import { expectUsable } from './support/usable';

test('a folded option opens on its error, and a stored secret outlives an edit', async ({
  admin: page,
  program,
  target,
}) => {
  await page.goto('/website-monitoring');
  await page.getByRole('button', { name: 'Add Website' }).first().click();
  await page.getByLabel('Website URL').fill(target.url);
  await page.getByLabel('Display Name').fill('Shop');
  const request = page.locator('summary', { hasText: 'Request' });
  await request.click();
  await page.getByLabel('Authentication').selectOption('bearer');
  await page.getByLabel('Token').fill('s3cret');
  await page.getByRole('button', { name: 'Add a header' }).click();
  await page.getByLabel('Name of header 1').fill('X Key');
  await page.getByLabel('Value of header 1').fill('k3y');
  await request.click();
  await page.getByLabel('Display Name').press('Enter');
  const headers = page.getByRole('group', { name: 'Headers' });
  await expect(headers).toBeFocused();
  await expect(headers).toHaveAccessibleDescription(/not the name of a header/);
  await expectUsable(page, 'Add Website');
  await page.getByLabel('Name of header 1').fill('X-Key');
  await page.keyboard.press('Enter');

  await expect(page.getByRole('article')).toContainText('ONLINE');
  const [{ id }] = await program.client.call(api.websites.list);
  const untypable = { tags: ['Paris, France'], body: 'a\r\nb', method: 'POST' };
  await program.client.call(api.websites.update, { params: { id }, body: untypable });
  await page.reload();
  await page.getByRole('button', { name: 'Settings' }).click();
  await expect(page.getByLabel('Value of header 1')).toHaveValue(HIDDEN);
  await page.getByLabel('Display Name').fill('Store');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('article', { name: 'Store' })).toContainText('ONLINE');
  expect(await program.client.call(api.websites.list)).toMatchObject([untypable]);
  target.requests.length = 0;
  await checkWebsite(program.client, id);
  expect(target.requests[0].headers).toMatchObject({
    authorization: 'Bearer s3cret',
    'x-key': 'k3y',
  });

  await page.getByRole('button', { name: 'View' }).click();
  const panel = page.getByRole('dialog');
  await expect(panel.getByRole('radio', { name: /24 hours/ })).toContainText('100%');
  await expect(panel.getByText(/^Score \d+\/100$/).first()).toBeVisible();
  await expect(panel.getByRole('img', { name: /Response time: \d+ ms/ })).toBeVisible();
  await panel.getByRole('slider').press('Home');
  await expect(panel.getByRole('slider')).toHaveAttribute('aria-valuetext', /: unknown$/);
});

test("a push monitor's address is shown once, and a renewed one replaces it", async ({
  admin: page,
  request,
}) => {
  await page.goto('/website-monitoring');
  await page.locator('[data-state=empty]').getByRole('button', { name: 'Add Website' }).click();
  await page.getByRole('radio', { name: 'Push' }).click();
  await page.getByLabel('Display Name').fill('Backup');
  await page.keyboard.press('Enter');
  const dialog = page.getByRole('dialog', { name: 'Push address' });
  async function takeAddress() {
    const address = await dialog.locator('code').first().innerText();
    await expect(dialog.getByText(/^curl /)).toContainText(address);
    await dialog.getByRole('button', { name: 'Done' }).click();
    return address;
  }
  const first = await takeAddress();
  await request.get(first);
  await expect(page.getByRole('article')).toContainText('ONLINE');

  await page.getByRole('button', { name: 'View' }).click();
  await page.getByRole('button', { name: 'Renew address' }).click();
  await page.getByRole('alertdialog').getByRole('button', { name: 'Renew' }).click();
  const second = await takeAddress();
  expect([(await request.get(first)).status(), (await request.get(second)).status()]).toEqual([
    404, 200,
  ]);
});

test('a bulk action reaches all that match the filter, on every page, and no other', async ({
  admin: page,
  program,
}) => {
  for (let at = 10; at < 40; at++)
    await program.client.call(api.websites.create, {
      body: { type: 'push', name: `Job ${at}`, tags: at < 36 ? ['night "shift"'] : [] },
    });
  await page.goto('/website-monitoring');
  await page.getByLabel('Select Job 10').click();
  await page.getByLabel('Tag', { exact: true }).selectOption('night "shift"');
  await expect(page.getByText('1–24 of 26')).toBeVisible();
  await page.getByLabel('Select this page').click();
  await page.getByRole('button', { name: 'Select all 26 that match' }).click();
  await page.reload();
  await page.getByRole('button', { name: 'Pause', exact: true }).click();
  await expect(toastOf(page)).toContainText('Paused 26 websites');
  await expectUsable(page, 'Selection');

  await page.getByLabel('Tag', { exact: true }).selectOption('');
  await page.getByRole('radio', { name: 'Paused 26' }).click();
  await page.getByLabel('Select Job 11').click();
  await page
    .getByRole('group', { name: 'Selection' })
    .getByRole('button', { name: 'Delete' })
    .click();
  await page.getByRole('alertdialog').getByRole('button', { name: 'Delete' }).click();
  await expect(page.getByRole('radio', { name: 'All 29' })).toBeVisible();
  await expect(page.getByRole('article', { name: 'Job 11' })).toHaveCount(0);
});

test.describe(() => {
  test.use({ timezoneId: 'Europe/Berlin' });

  test("a maintenance window starts now in the viewer's zone, and can be made weekly", async ({
    admin: page,
    program,
    target,
  }) => {
    const [shop] = [await target.monitor('Shop'), await target.monitor('Blog')];
    await page.goto('/website-monitoring?tab=maintenance');
    await page.getByRole('button', { name: 'Plan Maintenance' }).first().click();
    await page.getByLabel('Name').fill('Upgrade');
    await page.keyboard.press('Enter');
    await expect(page.getByRole('group', { name: 'Websites' })).toHaveAccessibleDescription(
      /Choose websites/,
    );
    await page.getByLabel('Search websites').fill('sho');
    await expect(page.getByRole('button', { name: 'Add Blog' })).toHaveCount(0);
    await page.getByRole('button', { name: 'Add Shop' }).click();
    await page.getByRole('button', { name: 'Save' }).click();
    await expect(rowsOf(page, 'Maintenance')).toHaveText([/Upgrade.*In progress.*Europe\/Berlin/]);

    await rowsOf(page, 'Maintenance').click();
    await page.getByRole('button', { name: 'Edit' }).click();
    await page.getByLabel('Repeat', { exact: true }).selectOption('weekly');
    await page.getByRole('button', { name: 'Sun' }).click();
    await expectUsable(page, 'Maintenance window');
    await page.getByRole('button', { name: 'Save' }).click();
    await expect(page.getByRole('dialog')).toContainText('Every sun');
    expect(await program.client.call(api.maintenanceWindows.list)).toMatchObject([
      { repeat: 'weekly', weekdays: ['sun'], websiteIds: [shop.id] },
    ]);
  });
});
