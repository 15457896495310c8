import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { api, HIDDEN, HOUR, MINUTE, SECOND } from '@parapet/core';
import { describeOnEachDatabase, useServer } from '@parapet/testkit';
import { webTarget } from '@parapet/testkit/web-target-fixture';
import dnsPacket from 'dns-packet';
import { describe, expect, it, onTestFinished } from 'vitest';
import { Database } from '../../platform/database/database';
import { monitor, watching } from './monitor.fixture';

const NAME_ERROR = 3;
const ZONE = [
  { name: 'xn--bcher-kva.test', type: 'A', data: '192.0.2.7' },
  { name: 'shop.test', type: 'AAAA', data: '2001:db8::7' },
  { name: 'shop.test', type: 'MX', data: { preference: 10, exchange: 'mail.shop.test' } },
  { name: 'shop.test', type: 'TXT', data: ['v=spf1 ', '-all'] },
];

async function dnsServer() {
  const socket = createSocket('udp4');
  const asked = [];
  socket.on('message', (bytes, { port, address }) => {
    const { id, questions } = dnsPacket.decode(bytes);
    const [{ name, type }] = questions;
    asked.push(name);
    if (name === 'silent.test') return;
    const known = ZONE.filter((record) => record.name === name);
    const answers = known.filter((record) => record.type === type);
    socket.send(
      dnsPacket.encode({
        id,
        type: 'response',
        flags: known.length ? 0 : NAME_ERROR,
        questions,
        answers,
      }),
      port,
      address,
    );
  });
  await once(socket.bind(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void socket.close());
  return { asked, address: `127.0.0.1:${socket.address().port}` };
}

describe('monitors that are not websites', () => {
  const server = useServer();

  async function firstProblem(client, url: string, settings) {
    const site = await monitor(client, url, settings);
    await site.checksDone(1);
    return (await site.get()).errorMessage;
  }

  it('follows a TCP port', async () => {
    const { client } = await server.newOrganisation();
    const target = await webTarget();
    const site = await monitor(client, `tcp://localhost:${target.port}`, {
      type: 'tcp',
      failuresBeforeAlert: 1,
    });
    expect(await site.check()).toMatchObject([{ status: 'ok', address: '127.0.0.1' }]);
    await target.stop();
    expect(await site.check()).toMatchObject([{ errorMessage: expect.stringMatching(/refused/) }]);
    expect(await site.alerts()).toMatchObject([{ title: 'Shop is down', target: 'localhost' }]);
  });

  it.each([
    ['bücher.test', 'A', '192.0.2.7', null],
    ['bücher.test', 'A', '192.0.2.70', 'No A record is "192.0.2.70". The answer was ["192.0.2.7"]'],
    ['shop.test', 'AAAA', '2001:DB8:0::7', null],
    ['shop.test', 'MX', 'Mail.shop.test.', null],
    ['shop.test', 'TXT', 'v=spf1 -all', null],
    ['shop.test', 'A', '', 'shop.test has no A record'],
    ['gone.test', 'A', '', 'DNS does not know the name gone.test'],
    ['silent.test', 'A', '', 'Timed out after 1 s waiting for the DNS server'],
  ])('asks DNS for %s %s, expecting %j', async (name, dnsRecordType, dnsExpected, problem) => {
    const timeout = name === 'silent.test' ? 1 : 10;
    const settings = {
      type: 'dns',
      dnsServer: (await dnsServer()).address,
      dnsRecordType,
      dnsExpected,
      timeout,
    };
    expect(await firstProblem(server.client, `dns://${name}`, settings)).toBe(problem);
  });

  it('keeps a client from private ports and DNS servers, and from the resolver of the machine', async () => {
    const { id } = await server.client.call(api.organisations.create, {
      body: { name: 'Outsider' },
    });
    const client = server.client.with({ organisation: id });
    const [dns, target] = [await dnsServer(), await webTarget()];
    expect(
      await firstProblem(client, 'dns://shop.test', { type: 'dns', dnsServer: dns.address }),
    ).toMatch(/private address/);
    expect(await firstProblem(client, `tcp://127.0.0.1:${target.port}`, { type: 'tcp' })).toMatch(
      /private address/,
    );
    expect(await firstProblem(client, 'dns://localhost', { type: 'dns' })).toMatch(
      /Name a DNS server/,
    );
    expect([dns.asked, target.connections]).toEqual([[], 0]);
  });

  it('waits for a heartbeat, alerts when it stays away, and believes a job that reports a failure', async () => {
    const { client } = await server.newOrganisation();
    const site = await monitor(client, '', {
      type: 'push',
      checkInterval: 3600,
      failuresBeforeAlert: 2,
    });
    expect(await site.get()).toMatchObject({ state: 'unknown', lastCheckedAt: null });
    expect(await site.get()).not.toHaveProperty('pushUrl');
    expect(await (await fetch(`${site.pushUrl}?status=up&msg=OK&ping=`)).json()).toEqual({
      ok: true,
    });

    server.clock.advance(HOUR + 10 * SECOND);
    await site.checksDone(2);
    server.clock.advance(20 * SECOND);
    await expect
      .poll(site.alerts)
      .toMatchObject([{ description: expect.stringMatching(/No heartbeat came within 1 hour/) }]);
    await fetch(`${site.pushUrl}?ping=41.5`, { method: 'POST', body: 'ignored' });
    expect([await site.alerts(), (await site.get()).responseTime]).toEqual([[], 42]);

    await fetch(`${site.pushUrl}?status=down&msg=disk%0Afull`);
    expect(await site.get()).toMatchObject({
      state: 'down',
      errorMessage: 'The job reported a failure: disk full',
    });
    const { pushUrl } = await client.call(api.websites.renewPushUrl, { params: { id: site.id } });
    expect([(await fetch(site.pushUrl)).status, (await fetch(pushUrl)).status]).toEqual([404, 200]);
  });

  it('does not blame a job for a heartbeat that came while the server was off', async () => {
    const site = await monitor(server.client, '', {
      type: 'push',
      pushToken: 'carried-over',
      checkInterval: 600,
    });
    await fetch(`${server.url}/api/push/carried-over`);
    await server.stop();
    server.clock.advance(HOUR);
    await server.start();
    const { nextCheckAt, state } = await site.get();
    expect([state, Math.round((Date.parse(nextCheckAt) - server.clock.now()) / MINUTE)]).toEqual([
      'up',
      10,
    ]);
    await expect(
      monitor(server.client, '', { type: 'push', pushToken: 'carried-over' }),
    ).rejects.toThrow('pushToken');
  });

  it.each([
    ['url', { type: 'tcp', url: 'tcp://localhost' }],
    ['url', { url: 'tcp://localhost:22' }],
    ['url', { type: 'push' }],
    ['headers', { headers: { 'x-a': 'one\r\nx-b: two' } }],
    ['headers', { headers: { 'Content-Length': '4' } }],
    ['acceptedStatuses', { acceptedStatuses: ['299-200'] }],
    ['jsonConditions', { jsonConditions: [{ path: '$..id' }] }],
    ['method', { method: 'HEAD', keyword: 'x' }],
    ['authSecret', { authMethod: 'bearer' }],
    ['authSecret', { authMethod: 'basic', authSecret: HIDDEN }],
    [
      'caCertificate',
      { caCertificate: '-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----' },
    ],
  ])('refuses a bad %s by name (%#)', async (field, settings) => {
    await expect(
      monitor(server.client, 'http://localhost/', { monitoringEnabled: false, ...settings }),
    ).rejects.toThrow(field);
  });
});

describeOnEachDatabase("a website's secrets", (database) => {
  const server = useServer({ database });
  const SECRETS = {
    method: 'POST',
    authMethod: 'bearer',
    authSecret: 'marker-token',
    headers: { 'X-Key': 'marker-key', Accept: 'text/plain' },
    body: '{"password": "marker-body"}',
    securityScanning: false,
  };
  const watch = () => watching(server)({}, SECRETS);

  it('are sent, but neither shown, audited nor stored in the clear', async () => {
    const { site, target, client } = await watch();
    const shown = await site.get();
    expect(shown).toMatchObject({
      authSecret: HIDDEN,
      body: HIDDEN,
      headers: { 'X-Key': HIDDEN, Accept: 'text/plain' },
    });
    await site.edit({ ...shown, url: `${target.url}health`, headers: { 'x-key': HIDDEN } });
    await site.checksDone(2);
    expect(target.requests[1]).toMatchObject({
      path: '/health',
      headers: { authorization: 'Bearer marker-token', 'x-key': 'marker-key' },
    });
    const rows = await server.get(Database).connections.reader.query('SELECT * FROM websites');
    expect(JSON.stringify([rows, shown, await client.call(api.audit.list)])).not.toContain(
      'marker',
    );
  });

  it('do not follow an edit to another host', async () => {
    const { site } = await watch();
    const other = await webTarget();
    await expect(site.edit({ url: other.url })).rejects.toThrow(
      'does not follow a site to another host',
    );
    await expect(site.edit({ headers: { Host: 'other.test' } })).rejects.toThrow('another host');
    await site.edit({ url: other.url, authMethod: 'none', headers: {}, body: '' });
    await site.checksDone(2);
    expect(JSON.stringify(other.requests)).not.toContain('marker');
  });
});
