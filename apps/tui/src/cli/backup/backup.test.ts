import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { api } from '@parapet/core';
import {
  describeOnEachDatabase,
  importText,
  ownServer,
  PROGRAM,
  runCli,
  scratchFolder,
  useServer,
} from '@parapet/testkit';
import { restoredServer } from '@parapet/testkit/backups';
import { cliFor } from '@parapet/testkit/client-cli';
import { expect, it, onTestFinished } from 'vitest';

const server = useServer();
const failing = (status, text) => ({ status, stderr: expect.stringContaining(text) });

it('backs up through the API, verifies, and replaces data only when told to', async () => {
  const [cli, cwd] = [cliFor(server.client), scratchFolder()];
  await importText(server.client, 'a.jsonl', '{"message":"one"}\n');
  expect(await cli.json(['backup', 'b.tar.gz'], { cwd })).toMatchObject({
    events: 1,
    keyIncluded: true,
  });
  expect(statSync(join(cwd, 'b.tar.gz')).mode & 0o777).toBe(0o600);
  expect(await cli(['backup', 'b.tar.gz'], { cwd })).toMatchObject(failing(2, '--yes'));

  const restore = (...args) => runCli(['restore', ...args], { cwd });
  const input = readFileSync(join(cwd, 'b.tar.gz'));
  expect(await runCli(['restore', '-', '--verify'], { input })).toMatchObject({ status: 0 });
  expect(await restore('b.tar.gz', '--data', 'new')).toMatchObject({ status: 0 });
  expect(await restore('b.tar.gz', '--data', 'new')).toMatchObject(failing(2, '--yes'));
  expect(await restore('b.tar.gz', '--data', 'new', '--yes')).toMatchObject({ status: 0 });

  writeFileSync(join(cwd, 'half'), input.subarray(0, input.length / 2));
  expect(await restore('half', '--verify')).toMatchObject(failing(1, 'cut short'));
  expect(await restore('half', '--data', 'other')).toMatchObject(failing(2, 'cut short'));
  expect(readdirSync(cwd)).toEqual(['b.tar.gz', 'half', 'new']);
}, 90_000);

it('leaves no file when the download is cut short, even by a proxy that ends it neatly', async () => {
  const whole = await buffer(server.client.download(api.backups.take));
  const proxy = createServer((_, reply) => reply.end(whole.subarray(0, -100)));
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void proxy.close());
  const cwd = scratchFolder();
  const cli = cliFor(server.client.with({ server: `http://127.0.0.1:${proxy.address().port}` }));
  expect(await cli(['backup', 'b.tar.gz'], { cwd })).toMatchObject(failing(2, 'cut short'));
  expect(readdirSync(cwd)).toEqual([]);
});

it('sets and shows the schedule, backs up now, and lists the folder', async () => {
  const cli = cliFor(server.client);
  const schedule = ['backup', 'schedule', '--every', '1d', '--at', '04:30', '--tz'];
  expect(await cli([...schedule, 'Mars/Olympus'])).toMatchObject(failing(2, '--tz: '));
  expect((await cli([...schedule, 'Asia/Tokyo'])).stdout).toContain(
    'Every day at 04:30 Asia/Tokyo',
  );
  expect((await cli(['backup', 'now'])).stdout).toContain('Last result\tSucceeded');
  const listed = await cli.json(['backup', 'list']);
  expect(listed).toMatchObject([{ kind: 'manual' }]);

  const [{ file }] = listed;
  const copy = join(scratchFolder(), 'copy.tar.gz');
  await cli.json(['backup', 'download', file, copy]);
  expect(readFileSync(copy).equals(readFileSync(join(server.dataDir, 'backups', file)))).toBe(true);
});

describeOnEachDatabase('backup --data', (database) => {
  it('needs no sign-in, whether or not the server runs', async () => {
    const own = await ownServer({ database });
    await importText(own.client, 'a.jsonl', '{"message":"one"}\n');
    const [running, stopped] = ['running', 'stopped'].map((name) => join(scratchFolder(), name));
    expect(await runCli(['backup', running, '--data', own.dataDir])).toMatchObject({ status: 0 });
    expect(readdirSync(join(own.dataDir, 'backup-requests'))).toEqual([]);
    await own.stop();
    const env = { PARAPET_DATABASE_URL: own.databaseUrl };
    writeFileSync(
      stopped,
      execFileSync(process.execPath, [PROGRAM, 'backup', '-', '--data', own.dataDir], { env }),
    );
    for (const file of [running, stopped]) {
      const { client } = await restoredServer(file, { database });
      expect(await client.all(api.events.list)).toMatchObject([{ message: 'one' }]);
    }
  }, 60_000);
});
