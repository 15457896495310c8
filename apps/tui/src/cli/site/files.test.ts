import {
  copyFileSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { api, HIDDEN } from '@parapet/core';
import { describeOnEachDatabase, useServer } from '@parapet/testkit';
import { cliFor } from '@parapet/testkit/client-cli';
import { DatabaseSync } from '@photostructure/sqlite';
import { afterAll, expect, it } from 'vitest';

const folder = mkdtempSync(join(tmpdir(), 'site-files-'));
afterAll(() => rmSync(folder, { recursive: true }));

const sample = (name) =>
  `${import.meta.dirname}/../../../../../packages/engines/src/site-files/testdata/${name}`;

function saved(text) {
  const path = join(folder, 'sites.yaml');
  writeFileSync(path, text);
  return path;
}

describeOnEachDatabase('website files', (kind) => {
  const server = useServer({ database: kind });

  async function organisation() {
    const { client } = await server.newOrganisation();
    const apply = (text, query = {}) =>
      client.call(api.siteFiles.apply, { query, file: Buffer.from(text) });
    const exported = async () => (await client.call(api.siteFiles.export)).yaml;
    return {
      client,
      cli: cliFor(client),
      apply,
      exported,
      sites: () => client.all(api.websites.list),
    };
  }

  it("imports Kuma's backup once, and tells no secret", async () => {
    const { client, cli, sites, exported } = await organisation();
    const file = sample('kuma-backup.json');
    const preview = await cli.json(['site', 'import', file, '--dry-run']);
    expect([await sites(), await client.all(api.channels.list)]).toEqual([[], []]);
    const report = await cli.json(['site', 'import', file]);
    expect(report).toEqual({ ...preview, dryRun: false });
    expect(report).toMatchObject({ added: 7, updated: 0, skipped: 2 });
    expect(report.warnings).toContain('Router: skipped. Parapet has no ping monitor');
    expect(
      await client.call(api.heartbeats.get, { params: { token: 'SECRET-push-token' } }),
    ).toEqual({ ok: true });

    expect(await cli.json(['import', file])).toMatchObject([
      { format: 'kuma-backup', records: 0, skipped: 9 },
    ]);
    expect(await client.all(api.channels.list)).toMatchObject([
      { name: 'Ops chat', tags: ['notify:Ops chat'] },
    ]);
    const told = JSON.stringify([report, await exported(), await client.all(api.audit.list)]);
    expect(told).toContain('Websites as YAML');
    expect(told).not.toContain('SECRET');
    expect(await client.all(api.imports.list)).toEqual([]);
    expect(readdirSync(join(server.dataDir, 'site-uploads'))).toEqual([]);
  });

  it('adds channels only for an administrator', async () => {
    const { client } = await organisation();
    const { token } = await client.call(api.tokens.create, { body: { role: 'analyst' } });
    const file = readFileSync(sample('gatus.yaml'));
    const { added, warnings } = await client.with({ token }).call(api.siteFiles.import, { file });
    expect(added).toBe(5);
    expect(warnings.join()).toMatch(/Gatus discord \(channel\): skipped.*administrator/);
    expect(await client.all(api.channels.list)).toEqual([]);
    expect(await client.all(api.maintenanceWindows.list)).toHaveLength(2);
  });

  it("reads Kuma's database with its -wal, and warns without it", async () => {
    const { cli } = await organisation();
    const [live, copy] = [join(folder, `${kind}.db`), join(folder, `copy-${kind}.db`)];
    const database = new DatabaseSync(live);
    database.exec(`PRAGMA journal_mode = WAL;
    CREATE TABLE monitor (id, name, type, active, url, interval, accepted_statuscodes_json);
    CREATE TABLE monitor_notification (monitor_id, notification_id);
    INSERT INTO monitor VALUES (1, 'Old', 'http', 0, 'http://127.0.0.1:9/', 60, '["200"]');
    PRAGMA wal_checkpoint(TRUNCATE);
    INSERT INTO monitor VALUES (2, 'New', 'http', 0, 'http://127.0.0.1:9/', 60, '["200"]')`);
    copyFileSync(live, copy);
    expect(await cli.json(['site', 'import', copy])).toMatchObject({
      added: 1,
      warnings: expect.arrayContaining([expect.stringContaining('-wal')]),
    });
    expect(await cli.json(['site', 'import', live])).toMatchObject({ added: 1, unchanged: 1 });
    database.close();
    writeFileSync(copy, readFileSync(copy).subarray(0, 5000));
    expect(await cli(['site', 'import', copy])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('cannot be read'),
    });
  });

  it("carries Kuma's status pages over, unpublished, and only once", async () => {
    const { cli, client, sites } = await organisation();
    const file = join(folder, `pages-${kind}.db`);
    const database = new DatabaseSync(file);
    database.exec(`CREATE TABLE monitor (id, name, type, parent);
    INSERT INTO monitor VALUES (1, 'Jobs', 'group', NULL), (2, 'Backup', 'push', 1),
      (3, 'Mail', 'push', NULL), (4, 'Router', 'ping', NULL);
    CREATE TABLE monitor_notification (monitor_id, notification_id);
    CREATE TABLE status_page (id, slug, title, description, published);
    INSERT INTO status_page VALUES (1, 'Our_Shop', 'Shop', NULL, 1), (2, 'net', 'Network', '', 1);
    CREATE TABLE "group" (id, name, public, weight, status_page_id);
    INSERT INTO "group" VALUES (1, 'Later', 1, 2, 1), (2, 'First', 1, 1, 1), (3, 'Net', 1, 1, 2);
    CREATE TABLE monitor_group (monitor_id, group_id, weight);
    INSERT INTO monitor_group VALUES (1, 1, 1), (3, 2, 1), (4, 2, 2), (4, 3, 1);
    CREATE TABLE incident (title, content, pin, active, status_page_id);
    INSERT INTO incident VALUES ('Slow', 'We know.', 1, 1, 1), ('Past', 'Over.', 0, 1, 1)`);
    database.close();
    const pagesOf = async ({ json }, ...flags) =>
      (await json(['site', 'import', file, ...flags])).items
        .filter((item) => item.kind === 'status page')
        .map(({ action }) => action);

    expect(await pagesOf(cli, '--dry-run')).toEqual(['added', 'skipped']);
    expect(await pagesOf(cli)).toEqual(['added', 'skipped']);
    expect(await pagesOf(cli)).toEqual(['unchanged', 'skipped']);
    expect(await pagesOf((await organisation()).cli)).toEqual(['skipped', 'skipped']);
    const ids = Object.fromEntries((await sites()).map(({ name, id }) => [name, id]));
    expect(await client.all(api.statusPages.list)).toMatchObject([
      {
        name: 'our-shop',
        published: false,
        notice: 'Slow\nWe know.',
        groups: [
          { name: 'First', websiteIds: [ids.Mail] },
          { name: 'Later', websiteIds: [ids.Backup] },
        ],
      },
    ]);
  });

  const YAML = `websites:
  - { name: '007', url: 'http://127.0.0.1:9/a', body: " two\\n\\tlines \\n", keyword: 200, monitoringEnabled: false }
  - { name: Twin, url: 'tcp://127.0.0.1:9', monitoringEnabled: false }
  - { name: Twin, url: 'http://127.0.0.1:9/b', acceptedStatuses: [204], monitoringEnabled: false }
  - { name: Twin, url: 'http://127.0.0.1:9/b', jsonConditions: [{ path: a, value: 1 }], monitoringEnabled: false }
  - { name: Job, type: push }
maintenanceWindows:
  - { name: Night, timeZone: UTC, repeat: daily, time: '02:30', durationMinutes: 30, websites: [Job, { name: Twin, url: 'tcp://127.0.0.1:9' }] }
`;

  it('exports what another organisation applies to the same text', async () => {
    const [one, other] = [await organisation(), await organisation()];
    await one.apply(YAML);
    const { stdout: text } = await one.cli(['site', 'export']);
    expect(text).not.toContain('checkInterval');
    expect(await other.apply(text)).toMatchObject({ added: 5 });
    expect(await other.exported()).toBe(text);
    const { items } = await one.apply(text, { prune: true });
    expect(items.map(({ action }) => action)).toEqual(Array(6).fill('unchanged'));
  });

  it('applies all or nothing, and takes a secret from the environment', async () => {
    const { cli, apply, sites, exported } = await organisation();
    const site = (port, secret) =>
      `websites:\n  - { name: Job, type: push }\n  - name: A\n    url: http://127.0.0.1:${port}/\n    authMethod: bearer\n    authSecret: ${secret}\n`;
    expect(await cli(['site', 'apply', saved(site(9, `"${HIDDEN}"`))])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/Line 3: .*none is stored/),
    });
    expect(await sites()).toEqual([]);

    await cli.json(['site', 'apply', saved(site(9, '!env KEY'))], { env: { KEY: 'SECRET' } });
    expect(await apply(await exported())).toMatchObject({ unchanged: 2 });
    expect(await apply(site(9, 'SECRET'))).toMatchObject({ unchanged: 2 });
    const { stdout } = await cli(['site', 'apply', saved(site(7, 'OTHER')), '--dry-run']);
    expect(stdout).toBe(
      '~ A\n    url: "http://127.0.0.1:9/" → "http://127.0.0.1:7/"\n    authSecret: the file\'s secret\n',
    );
    const guess = (secret) => apply(site(9, secret), { dryRun: true });
    expect(await guess('SECRET')).toEqual(await guess('WRONG'));
    expect(await apply(await exported(), { dryRun: true })).toMatchObject({ unchanged: 2 });
  });

  it('prunes only when told to, and never by an empty file', async () => {
    const { cli, apply, sites } = await organisation();
    await apply(YAML);
    for (const text of ['', '# nothing', 'websites:', 'websites: []'])
      await expect(apply(text, { prune: true })).rejects.toMatchObject({ status: 400 });
    const few = 'websites: [{ name: Job, type: push }]';
    await expect(apply(few, { prune: true, maxRemovals: 1 })).rejects.toMatchObject({
      status: 409,
    });
    const args = ['site', 'apply', saved(few), '--prune'];
    expect(await cli(args)).toMatchObject({ status: 2, stderr: expect.stringContaining('--yes') });
    expect(await sites()).toHaveLength(5);
    expect(await cli.json([...args, '--yes'])).toMatchObject({ removed: 4, unchanged: 1 });
  });
});
