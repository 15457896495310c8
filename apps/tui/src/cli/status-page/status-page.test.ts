import { api } from '@parapet/core';
import { useServer } from '@parapet/testkit';
import { cliFor } from '@parapet/testkit/client-cli';
import { expect, it } from 'vitest';

const server = useServer();

it('adds a draft, edits only what is named, publishes it and deletes it', async () => {
  const cli = cliFor(server.client);
  const page = (...args) => cli.json(['status-page', ...args]);
  for (const body of [{ name: 'db.internal' }, { name: 'Backups', tags: ['public'] }])
    await server.client.call(api.websites.create, { body: { type: 'push', ...body } });

  expect(await page('add', 'acme', '--tag', 'public')).toMatchObject({
    title: 'acme',
    published: false,
  });
  await page('edit', 'acme', '--group', 'Data', '--site', 'db.internal');
  expect(await page('show', 'acme')).toMatchObject([
    { group: 0, publicName: 'Backups' },
    { group: 1, publicName: 'Service 2' },
  ]);
  await page('edit', 'acme', '--no-tag', '--public-name', 'db.internal=Database', '--publish');
  expect(
    await server.client.call(api.publicStatus.get, { params: { name: 'acme' } }),
  ).toMatchObject({
    groups: [{ name: 'Data', services: [{ name: 'Database' }] }],
  });

  expect(await cli(['status-page', 'edit', 'acme', '--site', 'absent'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no "absent"'),
  });
  expect((await cli(['status-page', 'rm', 'acme', '--yes'])).status).toBe(0);
  expect(await page('list')).toEqual([]);
});
