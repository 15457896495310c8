import { api } from '@parapet/core';
import { useServer } from '@parapet/testkit';
import { cliFor } from '@parapet/testkit/client-cli';
import { webTarget } from '@parapet/testkit/web-target-fixture';
import { expect, it } from 'vitest';

const server = useServer();

it('follows a website through an outage and its recovery', async () => {
  const { client } = await server.newOrganisation();
  const cli = cliFor(client);
  const target = await webTarget();
  const site = await cli.json(['site', 'add', target.url, '--threshold', '99.9']);
  expect(site).toMatchObject({ name: new URL(target.url).host, uptimeThreshold: 99.9 });
  const check = () => client.call(api.websites.check, { params: { id: site.id } });
  expect((await cli(['site', 'check', site.id])).status).toBe(0);

  await target.stop();
  const failed = await cli(['site', 'check', site.id]);
  expect(failed).toMatchObject({ status: 1, stdout: expect.stringContaining('CRITICAL') });
  for (let more = 0; more < 3; more++) await check();
  expect(await cli.json(['alert', 'list'])).toMatchObject([
    { category: 'outage', title: expect.stringContaining(site.name) },
  ]);

  await target.start();
  await check();
  expect(await cli.json(['alert', 'list', '--status', 'all'])).toMatchObject([
    { status: 'closed', verdict: null },
  ]);

  const [id] = (await cli(['site', 'list'])).stdout.split('\t');
  expect((await cli(['site', 'show', id])).stdout).toMatch(/^Recent checks\t.*CRITICAL/m);
  expect((await cli(['site', 'rm', id, '--yes'])).status).toBe(0);
  expect(await cli.json(['site', 'list'])).toEqual([]);
});

it.each([
  [['ftp://127.0.0.1/'], /^error: URL must .*http or https[^\n]*\n$/],
  [['http://127.0.0.1/', '--interval', '59'], /--interval: .*60/],
  [['http://127.0.0.1/', '--threshold', '89.9'], /--threshold: .*90 to 100/],
])('refuses %j by the name of the flag, and adds nothing', async (args, message) => {
  const { client } = await server.newOrganisation();
  const { status, stderr } = await cliFor(client)(['site', 'add', ...args]);
  expect(status).toBe(2);
  expect(stderr).toMatch(message);
  expect(await client.all(api.websites.list)).toEqual([]);
});
