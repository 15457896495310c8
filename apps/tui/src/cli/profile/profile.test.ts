import { profileOf, signInsView } from '@parapet/api-client';
import { api } from '@parapet/core';
import { importText, useServer } from '@parapet/testkit';
import { cliFor } from '@parapet/testkit/client-cli';
import { beforeAll, expect, it } from 'vitest';
import { open } from '../../console/console.fixture';

const server = useServer();
const line = (second, host, text) =>
  `2025-03-01T10:00:0${second}Z ${host} sshd[7]: ${text} port 5000 ssh2\n`;

beforeAll(async () => {
  await importText(
    server.client,
    'auth.log',
    [
      line(1, 'Web-01', 'Failed password for root from 203.0.113.7'),
      line(2, 'Web-01', 'Failed password for root from 203.0.113.7'),
      line(3, 'Web-01', 'Accepted publickey for deploy from 192.0.2.1'),
      line(4, 'db-01', 'Accepted publickey for deploy from 192.0.2.1'),
    ].join(''),
  );
  await importText(server.client, 'listed.txt', '203.0.113.7\n');
});

it("sums up a host's sign-ins and alerts, however its name is cased", async () => {
  const profile = await cliFor(server.client).json(['profile', 'host', 'web-01']);
  expect(profile).toMatchObject({ events: 3, signIns: 1, failedSignIns: 2, unclosedAlerts: 1 });
  expect(profile.breakdowns).toContainEqual(
    expect.objectContaining({
      title: 'Failed to sign in from',
      values: [{ value: '203.0.113.7', count: 2 }],
    }),
  );
});

it('knows a host by its address, at either end of a connection', async () => {
  const connection = (minute, from, to) =>
    `${JSON.stringify({ ts: 1740823200 + minute * 60, uid: `C${minute}`, 'id.orig_h': from, 'id.orig_p': 40000 + minute, 'id.resp_h': to, 'id.resp_p': 443, proto: 'tcp', conn_state: 'SF', orig_bytes: 300, resp_bytes: 900 })}\n`;
  const beats = Array.from({ length: 30 }, (_, at) => connection(at, '10.0.0.5', '198.51.100.9'));
  await importText(
    server.client,
    'conn.log',
    beats.join('') + connection(31, '10.0.0.8', '10.0.0.5'),
  );
  expect(await profileOf(server.client, { kind: 'host', name: '10.0.0.5' })).toMatchObject({
    events: 31,
    unclosedAlerts: 1,
    breakdowns: [
      { title: 'Logs' },
      { title: 'Connections to', values: [{ value: '198.51.100.9', count: 30 }] },
      { title: 'Connections from', values: [{ value: '10.0.0.8', count: 1 }] },
    ],
  });
});

it('lists hosts and users in the terminal console, and opens one', async () => {
  const { press, shows, screen } = open(server.client);
  await shows('dashboard');
  press(':hosts\r');
  await shows(/HOST +EVENTS +LAST SEEN[^]*Web-01 +3[^]*db-01 +1/);
  press('\r');
  await shows(/Failed sign-ins +2/);
  press(']');
  await shows(/USER +EVENTS/);
  await expect.poll(screen).toMatch(/deploy +2/);
});

it('follows a user across hosts', async () => {
  const user = { kind: 'user', name: 'deploy' } as const;
  expect(await profileOf(server.client, user)).toMatchObject({
    events: 2,
    signIns: 2,
    unclosedAlerts: 0,
  });
  const signIns = await server.client.call(api.events.list, {
    query: { q: signInsView(user).only },
  });
  expect(signIns.map((event) => event['host.name'])).toEqual(['db-01', 'Web-01']);
});

it('takes a name as text, and has no times for one that was never seen', async () => {
  expect(await profileOf(server.client, { kind: 'user', name: '* or "x" | head 1' })).toMatchObject(
    {
      events: 0,
      lastSeen: null,
      breakdowns: [],
    },
  );
});
