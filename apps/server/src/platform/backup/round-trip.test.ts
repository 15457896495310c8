import {
  createWriteStream,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { followImport } from '@parapet/api-client';
import { api, DAY } from '@parapet/core';
import {
  describeOnEachDatabase,
  describeWithPostgres,
  importText,
  ownServer,
  scratchFolder,
} from '@parapet/testkit';
import { restoredServer, restoreInto, takeBackup } from '@parapet/testkit/backups';
import { fillOrganisation } from '@parapet/testkit/walk';
import { webTarget } from '@parapet/testkit/web-target-fixture';
import { expect, it } from 'vitest';
import { LiveSnapshots } from '../../modules/backups/live-snapshots';
import { Database } from '../database/database';
import { Retention } from '../time/retention';

const log = (lines, tag = '') =>
  Array.from(
    { length: lines },
    (_, n) => `{"source.ip":"203.0.113.${n % 100}","message":"${tag}${n}"}\n`,
  ).join('');
const evidenceOf = ({ dataDir }) =>
  readdirSync(join(dataDir, 'evidence')).filter((name) => name !== 'incoming');
const sql = (server, text) => server.get(Database).connections.writer.query(text);

async function holdings({ client }) {
  const lists = [
    api.alerts.list,
    api.events.list,
    api.indicators.list,
    api.imports.list,
    api.memoryAnalyses.list,
    api.users.list,
  ];
  const sites = (await client.all(api.websites.list)).map(({ id, name, url }) => ({
    id,
    name,
    url,
  }));
  return [sites, ...(await Promise.all(lists.map((list) => client.all(list))))];
}

describeOnEachDatabase('a backup of a running server', (database) => {
  it('restores the same data, audit chain, tokens and secrets, to either database', async () => {
    const [server, target] = [await ownServer({ database }), await webTarget()];
    const { ids } = await fillOrganisation(server.client, 'caf\u00e9 "quoted" \\ 🛡', target.url);
    const { token } = await server.client.call(api.tokens.create, { body: { role: 'admin' } });
    const upload = { params: { id: ids.cases }, query: { name: 'a' }, file: Buffer.from('a') };
    const attachment = await server.client.call(api.cases.attach, upload);
    const file = await takeBackup(server.client);

    for (const into of new Set([database, 'SQLite'])) {
      const restored = await restoredServer(file, { database: into });
      const client = restored.client.with({ token });
      expect(await holdings({ client })).toEqual(await holdings(server));
      expect(evidenceOf(restored)).toEqual(evidenceOf(server));
      expect(await client.call(api.audit.verify)).toMatchObject({ ok: true });
      expect(await client.call(api.system.selfTest)).toMatchObject({ ok: true });
      const params = { id: ids.cases, file: attachment.id };
      expect((await client.call(api.cases.verifyFile, { params })).problem).toBeNull();
      const { base64 } = await client.call(api.memoryDumps.bytes, {
        params: { id: ids.memoryDumps },
      });
      expect(Buffer.from(base64, 'base64').toString()).toContain('"quoted"');
      // The channel's address is a stored secret.
      const heard = target.requests.length;
      const { status } = await client.call(api.channels.test, { params: { id: ids.channels } });
      expect(status).toBe('sent');
      expect(target.requests.length).toBeGreaterThan(heard);
    }
  });

  it('holds an import in flight as not yet begun, and the restored server finishes it once', async () => {
    const { client } = await ownServer({ database });
    await importText(client, 'bad.txt', '203.0.113.7\n');
    const started = await client.call(api.imports.create, {
      query: { name: 'big.jsonl' },
      file: Buffer.from(log(100_000)),
    });
    const state = () => client.call(api.imports.get, { params: { id: started.id } });
    await expect.poll(state).toMatchObject({ status: 'running' });
    const file = await takeBackup(client);
    expect(await followImport(client, started)).toMatchObject({ status: 'done' });

    const restored = (await restoredServer(file, { database })).client;
    expect(await followImport(restored, started)).toMatchObject({ records: 100_000 });
    expect((await restored.page(api.events.list)).total).toBe(100_000);
    expect(await restored.all(api.alerts.list)).toMatchObject([{ count: 1000 }]);
    expect(await restored.call(api.audit.verify)).toMatchObject({ ok: true });
  }, 90_000);

  it('replaces later data, once its server has stopped', async () => {
    const server = await ownServer({ database });
    await importText(server.client, 'early.jsonl', log(3));
    const file = await takeBackup(server.client);
    await importText(server.client, 'late.jsonl', log(5, 'late'));
    await expect(restoreInto(server, file)).rejects.toThrow(/is in use/);
    await server.stop();
    await restoreInto(server, file);
    await server.start();
    expect((await server.client.page(api.events.list)).total).toBe(3);
    expect(evidenceOf(server)).toHaveLength(1);
  });

  it('is made before a migration, and without one the server does not migrate', async () => {
    const folder = join(scratchFolder(), 'backups');
    const server = await ownServer({ database, env: { PARAPET_BACKUP_DIR: folder } });
    expect(server.running.upgradeBackup).toBeNull();
    await importText(server.client, 'a.jsonl', log(3));
    await sql(server, 'DROP TABLE backups');
    await sql(server, 'DROP TABLE backup_schedule');
    await sql(server, "DELETE FROM migrations WHERE name LIKE 'backups-%'");
    await server.stop();
    const marker = join(server.dataDir, 'parapet.json');
    writeFileSync(marker, JSON.stringify({ format: 1, version: '0.0.9', demo: false }));

    writeFileSync(folder, 'a file in the way');
    await expect(server.start()).rejects.toThrow(
      /not upgraded, because backing it up to .* failed/,
    );
    expect(readFileSync(marker, 'utf8')).toContain('0.0.9');
    rmSync(folder);
    await server.start();
    const file = server.running.upgradeBackup;
    expect(await restoreInto({ dataDir: scratchFolder() }, file)).toMatchObject({
      version: '0.0.9',
    });

    await server.stop();
    await restoreInto(server, file);
    for (const day of [1, 2, 3]) {
      writeFileSync(join(folder, `parapet-2020-01-0${day}T000000Z-upgrade-${day}.tar.gz`), '');
    }
    server.clock.advance(DAY);
    await server.start();
    expect((await server.client.page(api.events.list)).total).toBe(3);
    expect(existsSync(file)).toBe(false);
    expect(readdirSync(folder).map((name) => join(folder, name))).toEqual([
      expect.stringContaining('2020-01-02'),
      expect.stringContaining('2020-01-03'),
      server.running.upgradeBackup,
    ]);
    await server.restart();
    expect(server.running.upgradeBackup).toBeNull();
  });
});

it('keeps what retention would remove until a backup has copied it', async () => {
  const server = await ownServer();
  await importText(server.client, 'old.jsonl', log(3));
  const file = join(scratchFolder(), 'backup.tar.gz');
  await server.get(LiveSnapshots).take(new AbortController().signal, async (archive) => {
    server.clock.advance(5000 * DAY);
    await server.get(Retention).prune();
    expect(evidenceOf(server)).toHaveLength(1);
    expect(await sql(server, 'SELECT id FROM event_batches')).toHaveLength(1);
    await pipeline(archive, createWriteStream(file));
  });
  await expect.poll(() => evidenceOf(server)).toEqual([]);
  await expect.poll(() => sql(server, 'SELECT id FROM event_batches')).toEqual([]);
  expect(await restoreInto({ dataDir: scratchFolder() }, file)).toMatchObject({
    events: 3,
    evidenceFiles: 1,
  });
});

it('leaves out a key that comes from a variable, says so, and refuses another', async () => {
  const env = { PARAPET_SECRET_KEY: 'a key that is kept apart from the data' };
  const file = await takeBackup((await ownServer({ env })).client);
  const dataDir = scratchFolder();
  await expect(
    restoreInto({ dataDir }, file, { PARAPET_SECRET_KEY: 'x'.repeat(32) }),
  ).rejects.toThrow(/not the key/);
  expect(await restoreInto({ dataDir }, file)).toMatchObject({
    keyIncluded: false,
    warnings: [expect.stringContaining('PARAPET_SECRET_KEY')],
  });
  expect(existsSync(join(dataDir, 'secret.key'))).toBe(false);
  const { client } = await restoredServer(file, { env });
  expect(await client.call(api.audit.verify)).toMatchObject({ ok: true });
});

it('backs up the rest when evidence was lost or altered on the server, and says which', async () => {
  const server = await ownServer();
  for (const tag of ['a', 'b']) await importText(server.client, `${tag}.jsonl`, log(1, tag));
  const [lost, altered] = evidenceOf(server);
  rmSync(join(server.dataDir, 'evidence', lost));
  writeFileSync(join(server.dataDir, 'evidence', altered), 'rot');
  const { warnings } = await restoreInto(
    { dataDir: scratchFolder() },
    await takeBackup(server.client),
  );
  expect(warnings).toEqual([expect.stringContaining(lost), expect.stringContaining(altered)]);
});

describeWithPostgres('restoring to PostgreSQL', () => {
  it('takes a backup of SQLite, spares tables that are not its own, and undoes a failure', async () => {
    const source = await ownServer();
    await importText(source.client, 'a.jsonl', log(3));
    const file = await takeBackup(source.client);
    const server = await restoredServer(file, { database: 'PostgreSQL' });
    expect(await holdings(server)).toEqual(await holdings(source));
    const elsewhere = { dataDir: scratchFolder(), databaseUrl: server.databaseUrl };
    await expect(restoreInto(elsewhere, file)).rejects.toThrow(/in use by a Parapet server/);

    await importText(server.client, 'late.jsonl', log(5, 'late'));
    await sql(server, 'CREATE TABLE notes (id text); CREATE VIEW report AS SELECT id FROM alerts');
    await server.stop();
    await expect(restoreInto(server, file)).rejects.toThrow(/did not take the records: .*depend/);
    await server.start();
    expect((await server.client.page(api.events.list)).total).toBe(8);

    await sql(server, 'DROP VIEW report');
    await server.stop();
    await restoreInto(server, file);
    await server.start();
    expect((await server.client.page(api.events.list)).total).toBe(3);
    expect(await sql(server, 'SELECT id FROM notes')).toEqual([]);
  });
});
