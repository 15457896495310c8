import { api } from '@parapet/core';
import { importText, useServer } from '@parapet/testkit';
import { freePort } from '@parapet/testkit/free-port';
import { expect, it, onTestFinished, vi } from 'vitest';
import { startAt } from '../cli/console/start';
import { addSite, open } from './console.fixture';

const ESCAPE = '\x1b';
const server = useServer();

const copied = (sent) => Buffer.from(/52;c;([\w+/=]*)/.exec(sent.at(-1))[1], 'base64').toString();

async function withSites(...names) {
  const made = await server.newOrganisation();
  for (const name of names) await addSite(made.client, name);
  return made;
}

it('jumps with a filter, and comes back to the row and marks that it left', async () => {
  const { client } = await withSites('Alpha', 'Beta');
  await importText(client, 'bad.txt', 'one.example.com\ntwo.example.com');
  const { screen, shows, press } = open(client, { start: startAt('sites') });
  await shows('› Alpha');
  press(' :ioc\t');
  await shows(': indicators');
  press('ioc:two*\r');
  await shows(/websites › indicators.* 1 of 1 .*two/s);
  expect(screen()).not.toContain('Alpha');
  press('\r');
  await shows('indicators › Indicator');
  press(ESCAPE);
  await shows(' 1 of 1 ');
  press(ESCAPE);
  await shows(/Parapet › websites  .*1 marked.*✓ Alpha.*› Beta/s);
});

it('offers a viewer no view that the server would refuse', async () => {
  const { screen, shows, press } = open((await server.newOrganisation('viewer')).client);
  await shows('● live');
  press(':audit');
  await shows(': audit');
  expect(screen()).not.toContain('The audit trail');
});

it('sorts, copies from the marked rows, and gives the address of the same view', async () => {
  vi.stubEnv('SSH_CONNECTION', 'somewhere');
  vi.stubEnv('BROWSER', undefined);
  onTestFinished(() => vi.unstubAllEnvs());
  const { client } = await server.newOrganisation();
  for (const file of ['a.txt', 'c.txt', 'b.txt'])
    await importText(client, file, `${file[0]}.example.com`);
  const { sent, shows, press } = open(client, { start: startAt('imports', 'status:done') });
  await shows('1 of 3');
  press('S\r');
  await shows(/FILE↑.*a\.txt.*b\.txt.*c\.txt/s);
  press('S\r');
  await shows(/FILE↓.*c\.txt.*b\.txt.*a\.txt/s);
  press('  y\r');
  await shows('Sent File');
  expect(copied(sent)).toBe('c.txt\nb.txt');
  press('O');
  await shows('Open this in your browser');
  expect(copied(sent)).toBe(
    `${client.server}/threat-hunting?tab=imports&q=status%3Adone&sort=-file`,
  );
});

it('acts on the marked rows and no others, after one question', async () => {
  const { client } = await withSites('Alpha', 'Beta', 'Gamma');
  const { shows, press } = open(client, { start: startAt('sites') });
  await shows('1 of 3');
  press(' j d');
  await shows(/Delete: 2 marked rows.*Delete Alpha.*1 more/s);
  press('j\r');
  await shows('Delete: done for 2 rows');
  expect(await client.all(api.websites.list)).toMatchObject([{ name: 'Beta' }]);
});

it('drops the mark on all that match when the filter changes', async () => {
  const { client } = await server.newOrganisation();
  const event = { 'source.ip': '203.0.113.7', '@timestamp': '2026-03-10T09:15:02Z' };
  await importText(client, 'app.jsonl', JSON.stringify(event));
  await importText(client, 'bad.txt', '203.0.113.7');
  const { screen, shows, press } = open(client, { start: startAt('alerts', 'status:open') });
  await shows('1 of 1');
  press('*');
  await shows('all marked');
  press('/\x15severity:*\r');
  await shows(/1 of 1 .*severity:\*.*Enter Details/s);
  expect(screen()).not.toContain('marked');
});

it('switches organisation and server in the same view, and stays where a server is away', async () => {
  const [own, other] = [await withSites('Theirs'), await withSites('Elsewhere')];
  const clients = {
    second: other.client,
    away: other.client.with({ server: `http://127.0.0.1:${await freePort()}` }),
  };
  const servers = {
    list: () => Object.keys(clients).map((name) => ({ name, url: name, signedIn: true })),
    connect: (name) => clients[name],
  };
  const { screen, shows, press } = open(server.client, { start: startAt('sites'), servers });
  await shows('No websites being monitored');
  press(`:org ${own.organisation.name}\r`);
  await shows('› Theirs');
  press(':org all\r');
  await shows(new RegExp(`All organisations.*ORG.*${own.organisation.name} +Theirs`, 's'));
  press(':server away\r');
  await shows(/Theirs.*Not switched: Cannot reach/s);
  press(':server second\r');
  await shows('› Elsewhere');
  expect(screen()).not.toContain('Theirs');
});

it('holds the feed while it is paused, filters it, and counts on the dashboard', async () => {
  const { client } = await server.newOrganisation();
  const { screen, shows, press } = open(client, { start: startAt('feed') });
  await shows('Nothing has happened yet');
  const event = JSON.stringify({ '@timestamp': server.clock.now(), message: 'hello' });
  await importText(client, 'first.jsonl', event);
  await shows('first.jsonl');
  press('p');
  await shows('paused');
  await importText(client, 'second.txt', 'two.example.com');
  await shows(/paused, \d new/);
  expect(screen()).not.toContain('second.txt');
  press('p');
  await shows(/second\.txt.*first\.jsonl/s);
  press('/service:imports second\r');
  await shows(/1 of 1 .*second\.txt/s);
  press('/\x15colour:red\r');
  await shows(/colour.*colour/s);

  press('1');
  await shows(/Alerts 24h +·+ 0\s+Events 24h +·+█+ 1/);
  press('w');
  await shows(/Events 7d +·+█+ 1/);
});
