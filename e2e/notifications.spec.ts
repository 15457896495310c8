import { expect } from '@playwright/test';
import { test } from './support/console';

test('a channel is added, tested, and shows why it fails', async ({ admin, target }) => {
  await admin.goto('/settings?tab=notifications');
  await admin.getByRole('button', { name: 'Add Channel' }).click();
  const dialog = admin.getByRole('dialog');
  await dialog.getByLabel('Kind').selectOption('webhook');
  await dialog.getByLabel('Webhook URL').fill(target.url);
  await dialog.getByLabel('Signing secret').fill('short');
  await dialog.getByRole('button', { name: 'Add Channel' }).click();
  await expect(dialog.getByText('Secret must be at least 16 characters')).toBeVisible();
  await dialog.getByLabel('Signing secret').fill('a signing secret for tests');
  await dialog.getByRole('button', { name: 'Add Channel' }).click();

  await admin.getByText('Not tried').click();
  await admin.getByRole('button', { name: 'Send a test' }).click();
  await expect(admin.getByText('Webhook accepted the test').first()).toBeVisible();
  target.respondWith({ status: 500 });
  await admin.getByRole('button', { name: 'Send a test' }).click();
  await expect(dialog.getByText('The service answered 500')).toBeVisible();
  await admin.keyboard.press('Escape');
  await expect(admin.getByRole('row', { name: /A test from Parapet/ })).toHaveCount(2);
});

test('the first steps add a channel with a route, and test it', async ({ admin, target }) => {
  await admin.goto('/dashboard');
  await expect(admin.getByRole('button', { name: 'Send a test' })).toBeDisabled();
  await admin.getByRole('button', { name: 'Add Channel' }).click();
  const dialog = admin.getByRole('dialog');
  await dialog.getByLabel('Webhook URL').fill(target.url);
  await dialog.getByLabel('Only from these detectors').fill('website-*');
  await dialog.getByLabel('Only with one of these tags').fill('prod, EU West,');
  await dialog.getByRole('button', { name: 'Add Channel' }).click();
  await admin.getByRole('button', { name: 'Send a test' }).click();
  await expect(admin.getByText('2 of 5 done')).toBeVisible();

  await admin.goto('/settings?tab=notifications');
  await expect(admin.getByText('website-* · tagged prod, EU West')).toBeVisible();
});
