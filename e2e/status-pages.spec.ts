import { gzipSync } from 'node:zlib';
import { api } from '@parapet/core';
import { expect } from '@playwright/test';
import { test } from './support/console';
import { expectUsable } from './support/usable';

const PUBLIC_PAGE_BYTES = 90_000;

test.use({ expectsFailedRequests: true });

test('a page is drafted, published, read by a stranger and withdrawn', async ({
  admin,
  target,
  otherBrowser,
}) => {
  await target.monitor('shop.internal');
  await admin.goto('/website-monitoring?tab=status-pages');
  await admin.getByRole('button', { name: 'Add Status Page' }).first().click();
  const dialog = admin.getByRole('dialog');
  await dialog.getByLabel('Title').fill('Acme <b>status</b>');
  await dialog.getByLabel('Name', { exact: true }).fill('acme');
  await dialog.getByRole('button', { name: 'Add shop.internal' }).click();
  const publicName = dialog.getByLabel('Public name of shop.internal');
  await expect(publicName).toHaveAttribute('placeholder', 'Service 1');
  await publicName.fill('Shop');
  await expectUsable(admin, 'the form');
  await dialog.getByRole('button', { name: 'Add Status Page' }).click();

  const stranger = await otherBrowser();
  const address = new URL('/status/acme', admin.url()).href;
  await stranger.clock.install();
  await admin.getByText('Draft', { exact: true }).click();
  await stranger.goto(address);
  await expect(stranger.getByRole('heading', { level: 1 })).toHaveText(
    'There is no status page here',
  );

  await admin.getByRole('button', { name: 'Publish' }).click();
  await expect(admin.getByRole('link', { name: 'Open' })).toBeVisible();
  await stranger.clock.fastForward(30_000);
  await expect(stranger.getByRole('heading', { level: 1 })).toHaveText('Acme <b>status</b>');
  await expect(stranger.getByRole('heading', { level: 3 })).toHaveText('Shop');

  await admin.getByRole('button', { name: 'Withdraw' }).click();
  await expect(admin.getByRole('link', { name: 'Open' })).toBeHidden();
  await stranger.clock.fastForward(30_000);
  await expect(stranger.getByRole('heading', { level: 1 })).toHaveText(
    'There is no status page here',
  );
});

test('the public page loads little, and shows nothing as up once it cannot refresh', async ({
  page,
  program,
  target,
}) => {
  const { id } = await target.monitor();
  await program.client.call(api.websites.check, { params: { id } });
  await program.client.call(api.statusPages.create, {
    body: { name: 'acme', published: true, notice: 'News', groups: [{ websiteIds: [id] }] },
  });
  const scripts = [];
  page.on('response', (reply) => reply.url().endsWith('.js') && scripts.push(reply.body()));
  await page.clock.install();
  await page.goto('/status/acme');
  await expect(page.getByRole('status')).toHaveText('All systems operational');
  const bytes = (await Promise.all(scripts)).reduce((sum, body) => sum + gzipSync(body).length, 0);
  expect(bytes).toBeGreaterThan(0);
  expect(bytes).toBeLessThanOrEqual(PUBLIC_PAGE_BYTES);
  await expectUsable(page, 'the public page');

  await page.route('**/api/status/*', (route) => route.abort());
  await page.clock.fastForward(30_000);
  await expect(page.getByRole('status')).toHaveText('This page could not refresh');
  await expect(page.getByText('Operational')).toHaveCount(0);
  await page.unrouteAll();
  await page.clock.fastForward(30_000);
  await expect(page.getByText('Operational', { exact: true })).toBeVisible();
});
