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

it('sends a secret from a file, and keeps it through an edit of other headers', async () => {
  const { client } = await server.newOrganisation();
  const cli = cliFor(client);
  const target = await webTarget({ behaviour: { body: '{"status":"ok"}' } });
  const { id } = await cli.json(
    ['site', 'add', target.url, '--bearer-file', '-', '-H', 'X-Key: one', '-H', 'X-Old: 1'],
    { input: Buffer.from('\ufeffsesame\r\n', 'utf16le') },
  );
  const edit = ['-H', 'x-old:', '-H', 'X-New: a: b', '--json-condition', '$.status != "ok"'];
  await cli.json(['site', 'edit', id, ...edit]);
  const [uptime] = await client.call(api.websites.check, { params: { id } });
  expect(uptime.errorMessage).toContain('$.status');
  const { headers } = target.pageRequests.at(-1);
  expect(headers).toMatchObject({
    authorization: 'Bearer sesame',
    'x-key': 'one',
    'x-new': 'a: b',
  });
  expect(headers).not.toHaveProperty('x-old');
});

it("prints a push monitor's address alone, and acts on the websites that a query finds", async () => {
  const { client } = await server.newOrganisation();
  const cli = cliFor(client);
  const { stdout } = await cli(['site', 'add', '--push', '--name', 'Backup', '--tag', 'jobs']);
  expect((await fetch(stdout.trim())).status).toBe(200);
  await client.call(api.websites.create, { body: { type: 'push', name: 'Other' } });

  const unconfirmed = await cli(['site', 'rm', '-q', 'tags:jobs']);
  expect(unconfirmed).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Delete 1 website'),
  });
  expect(await cli.json(['site', 'pause', '-q', 'tags:jobs'])).toEqual({ matched: 1, changed: 1 });
  expect(await client.all(api.websites.list)).toMatchObject([
    { state: 'paused' },
    { monitoringEnabled: true },
  ]);
});

it('plans a maintenance window, and changes only what is given', async () => {
  const cli = cliFor((await server.newOrganisation()).client);
  await cli.json(
    'maintenance add Patching --day 1,last --time 02:00 --minutes 60 --tag db'.split(' '),
  );
  expect(await cli.json(['maintenance', 'edit', 'patching', '--tz', 'Asia/Tokyo'])).toMatchObject({
    repeat: 'monthly',
    daysOfMonth: [1, -1],
    timeZone: 'Asia/Tokyo',
    tags: ['db'],
  });
});
