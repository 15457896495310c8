import { api } from '@parapet/core';
import { expect } from '@playwright/test';
import { test } from './support/console';

test('a source is added, shows why it fails, and is removed with its data', async ({
  admin,
  target,
}) => {
  target.respondWith({ body: 'a.example.com\nb.example.com\n' });
  await admin.goto('/sources');
  await admin.getByRole('button', { name: 'Add Source' }).first().click();
  const form = admin.getByRole('dialog', { name: 'Add Source' });
  await form.getByLabel('URL', { exact: true }).fill(target.url);
  await form.getByLabel('Name', { exact: true }).fill('Partner');
  await form.getByRole('button', { name: 'Add and fetch' }).click();
  await admin.getByText('Healthy').click();

  await admin.getByRole('button', { name: 'Edit' }).click();
  await admin.getByText('Schedule and defaults').click();
  await admin.getByLabel('Confidence (%)').fill('80');
  target.respondWith({ status: 503 });
  await admin.getByRole('button', { name: 'Save' }).click();
  const panel = admin.getByRole('dialog', { name: 'Source' });
  await expect(panel.getByText('The server has a fault')).toBeVisible();
  await expect(panel.getByText('Failing, stale')).toBeVisible();
  await expect(panel.getByText('80%')).toBeVisible();

  await panel.getByRole('button', { name: 'Remove' }).click();
  await expect(admin.getByText('forget all that it brought')).toBeVisible();
  await admin.getByRole('alertdialog').getByRole('button', { name: 'Remove' }).click();
  await expect(admin.getByText('No sources')).toBeVisible();
});

test("a TAXII server's collections are offered", async ({ admin, target }) => {
  const collections = [
    { id: '1', title: 'Phishing' },
    { id: '2', title: 'Botnets' },
  ];
  target.respondWith(({ url }, response) =>
    response.end(url?.includes('objects') ? '{}' : JSON.stringify({ collections })),
  );
  await admin.goto('/sources');
  await admin.getByRole('button', { name: 'Add Source' }).first().click();
  await admin.getByLabel('Kind').selectOption('taxii');
  await admin.getByLabel('URL', { exact: true }).fill(`${target.url}root/collections/`);
  await admin.getByRole('button', { name: 'Find collections' }).click();
  await admin.getByLabel('Collection').selectOption({ label: 'Botnets' });
  await admin.getByRole('button', { name: 'Add and fetch' }).click();
  await expect(admin.getByRole('row', { name: /Botnets.*Healthy/ })).toBeVisible();
  expect(target.requests.at(-1)?.path).toContain('/root/collections/2/objects/');
});

test('one click on the dashboard enables the recommended sources', async ({
  admin,
  program,
  target,
}) => {
  // Added beforehand and left off, so that the click reaches only loopback.
  for (const { id, recommended } of await program.client.call(api.sources.presets))
    if (recommended)
      await program.client.call(api.sources.create, { body: { preset: id, url: target.url } });
  await admin.goto('/dashboard');
  await admin.getByRole('button', { name: 'Enable', exact: true }).click();
  await expect(admin.getByText('1 of 5 done')).toBeVisible();
  await admin.goto('/sources');
  await expect(admin.getByRole('row', { name: /web page in place of the data/ })).toHaveCount(8);
});
