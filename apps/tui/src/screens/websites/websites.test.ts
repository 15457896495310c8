import { api } from '@parapet/core';
import { useServer } from '@parapet/testkit';
import { webTarget } from '@parapet/testkit/web-target-fixture';
import { expect, it } from 'vitest';
import { addSite, open } from '../../console/console.fixture';

const server = useServer();
const ERASE_ALL = '\x15';

async function onWebsites(client) {
  const app = open(client);
  await app.shows('● live');
  app.press('3');
  await app.shows('[websites]');
  return app;
}

it('tells a failed check by its shape, and shows the history of each window', async () => {
  const { client } = await server.newOrganisation();
  const { target, check } = await addSite(client, 'Shop');
  await target.stop();
  await check();
  const { screen, shows, press } = await onWebsites(client);
  await shows(/Shop .*ERROR/);
  await expect.poll(screen).toContain('▄✗');
  press('\r');
  await shows(/error budget at 99%.*90d .* of 21 h 36 min.*Last 24h/s);
  press('w');
  await shows('Last 7d');
  press(']]');
  await shows(/\[outages\].*Shop .*so far/s);
});

it('keeps what was typed when a setting is refused, and saves it once it is right', async () => {
  const { client } = await server.newOrganisation();
  await addSite(client, 'Shop');
  const { shows, press } = await onWebsites(client);
  await shows('› Shop');
  press(`e\t 2\t\t\t${ERASE_ALL}5\r`);
  await shows(/Shop 2.*› Interval +5.*at least 60 seconds/s);
  press('00\r');
  await shows('Saved Shop 2');
  expect(await client.all(api.websites.list)).toMatchObject([
    { name: 'Shop 2', checkInterval: 500 },
  ]);
});

it('tags the marked websites and no others', async () => {
  const { client } = await server.newOrganisation();
  for (const name of ['A', 'B', 'C']) await addSite(client, name);
  const { shows, press } = await onWebsites(client);
  await shows('1 of 3');
  press(' j b');
  await shows(/✓ A.*›✓C.*2 marked websites/s);
  press('4');
  await shows('Add tags: 2 websites');
  press('eu, prod\r');
  await shows('Tagged 2 websites');
  const sites = await client.all(api.websites.list);
  expect(sites.map(({ tags }) => tags)).toEqual([['eu', 'prod'], [], ['eu', 'prod']]);
});

it("shows a new push monitor's address until it is dismissed", async () => {
  const { client } = await server.newOrganisation();
  const { screen, shows, press } = await onWebsites(client);
  await shows('No websites');
  press('a\t \tBackup\r');
  await shows(/Backup .*WAITING.*\/api\/push\/.*› Done/s);
  const [address] = /http:\S+\/api\/push\/[\w-]+/.exec(screen());
  expect((await fetch(address)).status).toBe(200);
});

it('takes headers, a token and JSON conditions, and keeps the secrets through an edit', async () => {
  const { client } = await server.newOrganisation();
  const target = await webTarget({ behaviour: { body: '{"status":"ok"}' } });
  const { screen, shows, press } = await onWebsites(client);
  await shows('No websites');
  press(`a${target.url}${'\t'.repeat(11)}X-Key: k1\t\t\t  \tt0ken\t$.status = ok\r`);
  await shows(/› JSON condition.*is not a path/s);
  expect(screen()).not.toContain('t0ken');
  press('\x1b[D\x1b[D\x1b[D=\r');
  await shows(/1 of 1.*Monitoring/s);

  press(`e${'\t'.repeat(11)}Accept: text/plain\r`);
  await shows('Saved');
  const [{ id, jsonConditions }] = await client.all(api.websites.list);
  await client.call(api.websites.check, { params: { id } });
  expect(jsonConditions).toEqual([{ path: '$.status', operator: '==', value: 'ok' }]);
  expect(target.requests.map(({ headers }) => headers)).toContainEqual(
    expect.objectContaining({ 'x-key': 'k1', accept: 'text/plain', authorization: 'Bearer t0ken' }),
  );
});

it('answers a question with keys that arrive together with the one that asked it', async () => {
  const { client } = await server.newOrganisation();
  for (const name of ['A', 'B']) await addSite(client, name);
  const { shows, press } = await onWebsites(client);
  await shows('1 of 2');
  press('d\rjd\x1b[B\r');
  await shows('1 of 1');
  expect(await client.all(api.websites.list)).toMatchObject([{ name: 'A' }]);
});
