import { CONNECTION_LOST } from '@parapet/api-client';
import { api } from '@parapet/core';
import { importText, ownServer, useServer } from '@parapet/testkit';
import { freePort } from '@parapet/testkit/free-port';
import { enrolTotp, newPerson, PASSPHRASE, secretOf } from '@parapet/testkit/people';
import { webTarget } from '@parapet/testkit/web-target-fixture';
import stringWidth from 'string-width';
import { expect, it, onTestFinished, vi } from 'vitest';
import { DARK, LIGHT, scan } from '../sign-in/testdata/camera';
import { addSite, open } from './console.fixture';

const [ESCAPE, END] = ['\x1b', '\x1b[F'];
const server = useServer();

async function withAlert(role = 'admin') {
  const { client, organisation } = await server.newOrganisation(role);
  const admin = server.client.with({ organisation: organisation.id });
  const event = { 'source.ip': '203.0.113.7', '@timestamp': '2026-03-10T09:15:02Z' };
  await importText(admin, 'app.jsonl', JSON.stringify(event));
  await importText(admin, 'bad.txt', '203.0.113.7');
  return client;
}

it('shows an outage with no key pressed, and then its end', async () => {
  const { client } = await server.newOrganisation();
  const { target, check } = await addSite(client, 'Shop');
  const { screen, shows, press } = open(client);
  await shows(/● live.*No active threats detected.*Shop .*ONLINE/s);

  await target.stop();
  await check();
  await shows(/│ 1 +│.*› \w+ +.*Shop.* Open .*Shop .*ERROR/s);

  await target.start();
  await check();
  await shows(/│ 0 +│.*No active threats detected/s);
  press('4');
  await shows(/Resolved: .*Shop/);
  await expect.poll(screen).toContain('Shop failed a check');
});

it('triages an alert from its details, and finds it again among the closed', async () => {
  const client = await withAlert();
  const { shows, press } = open(client);
  await shows('203.0.113.7');
  press('2');
  await shows(/Alerts: unclosed.*203\.0\.113\.7/s);
  press('\r');
  await shows('Recommendations');
  press(END);
  await shows(/Evidence.*"source\.ip":/s);
  press('ga');
  await shows(/Status +Acknowledged/);
  press('b');
  await shows(/Status +Benign/);
  expect(await client.all(api.alerts.list, { query: { status: 'closed' } })).toMatchObject([
    { verdict: 'benign' },
  ]);

  press(ESCAPE);
  await shows('No active threats detected');
  press('v');
  await shows('› unclosed');
  press('4');
  await shows(/Alerts: closed.*203\.0\.113\.7/s);
});

it('offers a viewer no key that the server would refuse', async () => {
  const helpFor = async (role) => {
    const { screen, shows, press } = open(await withAlert(role));
    await shows('203.0.113.7');
    press('?');
    await shows('Next section');
    return screen();
  };
  expect(await helpFor('analyst')).toMatch(/a +Acknowledge/);
  expect(await helpFor('viewer')).not.toContain('Acknowledge');
});

it('deletes a website only after a question that names it', async () => {
  const { client } = await server.newOrganisation();
  await addSite(client, 'Shop');
  const { shows, press } = open(client);
  await shows('● live');
  press('3');
  await shows(/Websites.*1 of 1/);
  press('d');
  await shows(/Delete Shop and all its monitoring logs\?.*› Cancel/s);
  press('\r');
  await shows('Enter Details');
  expect(await client.all(api.websites.list)).toHaveLength(1);

  press('d');
  await shows('› Cancel');
  press('j');
  await shows('› Delete');
  press('\r');
  await shows('No websites being monitored');
});

it('keeps the selection on its row when another arrives above it', async () => {
  const { client } = await server.newOrganisation();
  await addSite(client, 'Beta');
  await addSite(client, 'Gamma');
  const { screen, shows, press } = open(client);
  await shows('● live');
  press('3');
  await shows('› Beta');
  press('j');
  await shows('› Gamma');
  await addSite(client, 'Alpha');
  await shows('3 of 3');
  expect(screen()).toContain('› Gamma');
});

it('pages and filters on the server, and points at a mistake in the filter', async () => {
  const { client } = await server.newOrganisation();
  const hosts = Array.from({ length: 250 }, (_, index) => `host-${index}.example.com`);
  await importText(client, 'hosts.txt', hosts.join('\n'));
  const { screen, shows, press } = open(client);
  await shows('● live');
  press('6');
  await shows(' 1 of 250');
  await expect.poll(() => (press('G'), screen())).toContain('250 of 250');

  press('/ioc:host-24*\r');
  await shows(' 1 of 11 ');
  press('/ and )\r');
  await shows(/│ {3}ioc:host-24\* and \) +│\n│ {20}\^/);
  press('/\x15absent\r');
  await shows('Nothing matches');
  press(ESCAPE);
  await shows(' 1 of 250');
});

it('keeps its frame around wide characters and escape sequences', async () => {
  const { client } = await server.newOrganisation();
  const messages = ['東京の店 🙂 '.repeat(20), 'a\x1b[31mb\u202ec\nd'];
  const lines = messages.map((message) =>
    JSON.stringify({ time: '2026-03-10T09:15:02Z', message }),
  );
  await importText(client, 'app.jsonl', lines.join('\n'));
  const { screen, shows, press } = open(client);
  await shows('● live');
  press('5');
  await shows('a\\x1b[31mb\\u202ec\\nd');
  const frame = screen().split('\n');
  expect(frame).toHaveLength(24);
  expect(new Set(frame.slice(2, -1).map((line) => stringWidth(line)))).toEqual(new Set([80]));
});

it('marks its data as stale while the server is away, then catches up', async () => {
  const own = await ownServer();
  const { screen, shows } = open(own.client);
  await shows(/● live.*No websites being monitored/s);

  await own.stop();
  await shows(CONNECTION_LOST);
  await expect.poll(screen).toMatch(/Data from just now.*Newest alerts ─+ stale/s);

  await own.start();
  await addSite(own.client, 'Meanwhile');
  await shows(/● live.*Meanwhile/s);
  await expect.poll(screen).not.toMatch(/connection lost|stale/);
});

it('says when there is no server', async () => {
  const alone = open(server.client.with({ server: `http://127.0.0.1:${await freePort()}` }));
  await expect.poll(alone.screen).toMatch(/Could not load.*Cannot reach/s);
});

it('signs in by a QR code that scans on dark and light terminals, after one was denied', async () => {
  vi.stubEnv('NO_COLOR', undefined);
  onTestFinished(() => vi.unstubAllEnvs());
  const { name } = await newPerson(server.client);
  const { frame, remembered, screen, shows, press } = open(server.client.with({ token: 'wrong' }));
  await shows('Username:');
  press(`${name}\r`);
  await shows('this code');
  await server.client.call(api.polipus.deny, { body: { secret: secretOf(scan(frame(), DARK)) } });
  await shows('The sign-in was denied');

  press('r');
  await shows(/ssh -L .*Waiting for mobile scan · \d:\d\d left.*Use the passphrase/s);
  const link = scan(frame(), LIGHT);
  expect(screen().split('\n')).toContain(link);
  const shortCode = /this code: (\d+)/.exec(screen())[1];
  const body = { secret: secretOf(link), shortCode, password: PASSPHRASE };
  await server.client.call(api.polipus.approve, { body });
  await shows(/dashboard.*Risk score: \d+ of 100/s);
  expect(await server.client.with({ token: remembered[0] }).call(api.session.get)).toMatchObject({
    name,
    session: { method: 'qr' },
  });
});

it('tests and pauses a channel, and shows why its delivery failed', async () => {
  const { client } = await server.newOrganisation();
  const { url } = await webTarget({ behaviour: { status: 404 } });
  await client.call(api.channels.create, { body: { kind: 'slack', url, tags: ['prod'] } });
  const { shows, press } = open(client);
  await shows('dashboard');
  press(':channels\r');
  await shows(/› Slack.*Not tried/);
  press('t');
  await shows(/› Slack.*Failing/);
  press('\r');
  await shows(/answered 404.*Tags +prod/s);
  press('p');
  await shows(/Status +\S* ?Paused/);
  press(']');
  await shows(/› .*A test from.*Failed/);
  expect(await client.call(api.channels.list)).toMatchObject([{ enabled: false }]);
});

it('signs in again in place, with a passphrase and a code, once its session is terminated', async () => {
  const { client: admin } = await server.newOrganisation();
  const { client, name } = await newPerson(admin, { role: 'admin' });
  const { recoveryCodes } = await enrolTotp(client, server.clock.now());
  const { screen, shows, press } = open(client);
  await shows(/● live *\n 2 Alerts .* 0 Manage/);
  press('0');
  await shows(/› .*This session/);
  press('d');
  await shows('› Cancel');
  press('j');
  await shows('› Terminate');
  press('\r');
  await shows(/Session ended\. Sign in as.*this code/s);
  expect(screen()).not.toContain('This session');

  press('p');
  await shows('Passphrase:');
  press('not this one\r');
  await shows(/passphrase is wrong.*Passphrase:/s);
  press(PASSPHRASE);
  await shows('•••');
  expect(screen()).not.toContain('horse');
  press('\r');
  await shows('Code:');
  press(`${recoveryCodes[0]}\r`);
  await shows(/╭─ [^\n]*Sessions.*This session.*Risk score/s);

  press(']');
  await shows(/FAILED.*Wrong passphrase/);
  press(']');
  await shows(/╭─ Security Events/);
  press(']');
  await shows(new RegExp(`╭─ Users.*${name}`, 's'));
  press(':audit\r');
  await shows(/Client says: activity\.login/);
});
