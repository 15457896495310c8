import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { api, DAY, HOUR, MINUTE } from '@parapet/core';
import { describeOnEachDatabase, ownServer } from '@parapet/testkit';
import { newPerson } from '@parapet/testkit/people';
import { expect, it } from 'vitest';
import { KeptBackups } from './kept-backups';
import { nextBackup } from './next-backup';

const statusOf = ({ client }) => client.call(api.backups.status);
const setSchedule = ({ client }, body) => client.call(api.backups.schedule, { body });
const alertsOf = ({ client }) => client.all(api.alerts.list, { query: { status: 'all' } });

async function afterAttempt(server, wait) {
  const { lastAttemptAt } = await statusOf(server);
  server.clock.advance(wait);
  server.get(KeptBackups).routine.wake();
  await expect
    .poll(() => statusOf(server))
    .toSatisfy((now) => now.lastAttemptAt !== lastAttemptAt && !now.running);
  return statusOf(server);
}

it.each([
  ['1d', '03:00', '2026-03-28T12:00:00Z', '2026-03-29T01:00:00.000Z'],
  ['1d', '02:30', '2026-10-25T00:31:00Z', '2026-10-26T01:30:00.000Z'],
  ['6h', '21:15', '2026-01-05T02:15:00Z', '2026-01-05T08:15:00.000Z'],
  ['1h', '3:05', '2026-01-05T02:15:00Z', '2026-01-05T03:05:00.000Z'],
  ['7d', '03:00', '2026-01-05T02:15:00Z', '2026-01-11T02:00:00.000Z'],
  ['off', '03:00', '2026-01-05T02:15:00Z', null],
])('in Paris, every %s at %s after %s is next due at %s', (every, at, after, due) => {
  expect(nextBackup({ every, at, timeZone: 'Europe/Paris' }, new Date(after))).toBe(due);
});

describeOnEachDatabase('scheduled backups', (database) => {
  it('keep the newest few, leave other files alone, and can be downloaded', async () => {
    const server = await ownServer({ database });
    const { folder } = await setSchedule(server, { every: '1h', keep: 2 });
    mkdirSync(folder);
    writeFileSync(join(folder, 'mine.tar.gz'), '');
    writeFileSync(join(folder, 'parapet-2020-01-01T000000Z-scheduled.tar.gz.00.partial'), '');
    let status;
    for (let run = 0; run < 3; run++) status = await afterAttempt(server, HOUR);
    expect(status).toMatchObject({ lastError: null, lastSuccessAt: status.lastAttemptAt });

    const [newest, older] = await server.client.all(api.backups.list);
    expect(newest.createdAt.slice(0, 19)).toBe(status.lastSuccessAt.slice(0, 19));
    expect(readdirSync(folder)).toEqual(['mine.tar.gz', older.file, newest.file]);
    expect(statSync(join(folder, newest.file)).mode & 0o777).toBe(0o600);
    const sent = await buffer(server.client.download(api.backups.download, { params: newest }));
    expect(sent.equals(readFileSync(join(folder, newest.file)))).toBe(true);
    expect(await server.client.all(api.audit.list)).toContainEqual(
      expect.objectContaining({ action: 'backup.export', target: newest.file }),
    );
    expect(await alertsOf(server)).toEqual([]);
    for (const id of ['mine', '../secret.key']) {
      await expect(
        buffer(server.client.download(api.backups.download, { params: { id } })),
      ).rejects.toMatchObject({ status: 404 });
    }
  });
});

it('opens one alert while scheduled backups fail, and closes it when one succeeds', async () => {
  const server = await ownServer();
  const { folder } = await setSchedule(server, { every: '1h' });
  writeFileSync(folder, 'a file in the way');
  await afterAttempt(server, HOUR);
  expect(await afterAttempt(server, 31 * MINUTE)).toMatchObject({
    lastError: expect.stringContaining(folder),
    lastSuccessAt: null,
  });
  expect(await alertsOf(server)).toMatchObject([
    { title: 'The scheduled backup failed', status: 'open', count: 2 },
  ]);
  rmSync(folder);
  await afterAttempt(server, 31 * MINUTE);
  expect(await alertsOf(server)).toMatchObject([{ status: 'closed', verdict: null }]);
});

it('reports a backup that fell due while the server was off, and makes it at once', async () => {
  const server = await ownServer();
  await setSchedule(server, { every: '1d' });
  await server.stop();
  server.clock.advance(3 * DAY);
  await server.start();
  await expect
    .poll(() => alertsOf(server))
    .toMatchObject([{ title: 'The scheduled backup is overdue', status: 'closed', count: 1 }]);
  await expect
    .poll(() => server.client.all(api.backups.list))
    .toMatchObject([{ kind: 'scheduled' }]);
});

it("gives a backup only to the operator's administrators, fully cleared and recently signed in", async () => {
  const server = await ownServer();
  const take = ({ client }) =>
    buffer(client.download(api.backups.take)).then(
      () => 'sent',
      ({ code }) => code,
    );
  const ada = await newPerson(server.client, { role: 'admin', clearance: 'top_secret' });
  expect(await take(ada)).toBe('sent');
  expect(await take(await newPerson(server.client, { role: 'admin', clearance: 'secret' }))).toBe(
    'not_allowed',
  );
  server.clock.advance(31 * MINUTE);
  expect(await take(ada)).toBe('sign_in_again');
});

it('has no backups in demo mode', async () => {
  const { client } = await ownServer({ demo: true });
  for (const endpoint of [api.backups.take, api.backups.start, api.backups.status]) {
    await expect(client.call(endpoint)).rejects.toThrow('Demo mode has no backups');
  }
});
