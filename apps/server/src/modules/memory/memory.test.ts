import { createHash } from 'node:crypto';
import { existsSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { api, DAY } from '@parapet/core';
import {
  limeDump,
  LINUX_BANNER,
  rawDump,
  utf16,
  workstationFiles,
} from '@parapet/engines/making-dumps';
import { useServer } from '@parapet/testkit';
import { importText } from '@parapet/testkit/import-text';
import { afterAll, describe, expect, it, vi } from 'vitest';
import { Retention } from '../../platform/time/retention';
import { analysed, upload } from './memory.fixture';

const folder = mkdtempSync(join(tmpdir(), 'parapet-dumps-'));
afterAll(() => rmSync(folder, { recursive: true }));
const server = useServer({ env: { PARAPET_DUMP_FOLDER: folder } });

const QUIET = limeDump([{ start: 0x1000, bytes: rawDump(8192, [[64, LINUX_BANNER]]) }]);
const MARKED = rawDump(8192, [
  [1000, 'inert-marker'],
  [4000, utf16('https://www.listed.example/a')],
]);
const RULE =
  'rule Marker { meta: description = "Uses CVE-2020-0001" strings: $a = "inert-marker" condition: $a }';
const SIGMA = `title: Run from Temp
logsource: { product: windows, category: process_creation }
detection: { found: { CommandLine|contains: scvhost }, condition: found }
level: high
`;
const FILES = workstationFiles(new Date('2026-03-01T08:00:00Z'));

const sha256Of = (bytes) => createHash('sha256').update(bytes).digest('hex');
const isStored = (bytes) => existsSync(join(server.dataDir, 'evidence', sha256Of(bytes)));
const newClient = async () => (await server.newOrganisation()).client;
const alertsOf = (client, q) => client.all(api.alerts.list, { query: { q } });
const repeat = async (client, { id }) =>
  analysed(client, await client.call(api.memoryDumps.repeat, { params: { id } }));
const attach = (client, { id }, name, text = FILES[name]) =>
  client.call(api.memoryDumps.attach, { params: { id }, query: { name }, file: Buffer.from(text) });

describe('the built-in scan', () => {
  it('calls a dump clean by the steps that ran, and keeps its custody', async () => {
    const client = await newClient();
    expect(await client.call(api.memoryDumps.summary)).toMatchObject({ averageSeconds: null });
    const { dump, analysis } = await upload(client, 'quiet.lime', QUIET);
    expect(dump).toMatchObject({ format: 'lime', operatingSystem: 'Linux', processCount: null });
    expect(analysis).toMatchObject({ verdict: 'clean', alertId: null });
    expect(analysis.summary).toMatch(/^Nothing found by .*YARA/);
    expect(dump.custody.map(({ what }) => what)).toEqual([
      expect.stringMatching(/^Began to upload/),
      'Finished the upload',
      `Recorded its SHA-256, ${sha256Of(QUIET)}`,
      'Scanned it, and found its SHA-256 unchanged',
    ]);
    expect(await client.call(api.memoryDumps.summary)).toMatchObject({
      dumps: 1,
      completed: 1,
      exploits: 0,
      averageSeconds: analysis.analysisDuration,
    });
  });

  it("meets today's rules and indicators when asked again, and alerts on each reason once", async () => {
    const client = await newClient();
    await importText(client, 'bad.txt', 'listed.example\n');
    const { dump, analysis: first } = await upload(client, 'marked.mem', MARKED);
    expect(first.verdict).toBe('suspicious');
    expect(first.values).toMatchObject([
      { value: 'listed.example', encoding: 'utf-16', listedBy: ['bad.txt'] },
    ]);
    await importText(client, 'marker.yar', RULE);
    expect(first.rulesChanged).toBe(false);
    expect(await client.all(api.memoryAnalyses.list)).toMatchObject([{ rulesChanged: true }]);
    const { analysis } = await repeat(client, dump);
    expect(analysis).toMatchObject({
      rulesChanged: false,
      verdict: 'malicious',
      exploitDetails: { cve: 'CVE-2020-0001' },
      matches: [{ rule: 'Marker', patterns: [{ offset: 1000 }] }],
    });
    expect(await alertsOf(client, 'detector:memory')).toMatchObject([
      { id: analysis.alertId, count: 2, severity: 'high' },
    ]);

    const query = { offset: 1000, length: 12 };
    const { base64 } = await client.call(api.memoryDumps.bytes, { params: dump, query });
    expect(atob(base64)).toBe('inert-marker');
    expect((await client.all(api.audit.list))[0].action).toBe('memory-dump.read');
    expect((await upload(await newClient(), 'other.mem', MARKED)).analysis.verdict).toBe('clean');
  });

  it('takes a dump as an import, and deletes its bytes with it', async () => {
    const client = await newClient();
    const bytes = rawDump(4096, [[9, 'imported']]);
    const { dump } = await analysed(client, await importText(client, 'host.vmem', bytes));
    expect(dump).toMatchObject({ status: 'completed', source: 'Import', format: 'raw' });
    expect(isStored(bytes)).toBe(true);
    await client.call(api.memoryDumps.remove, { params: dump });
    await vi.waitUntil(() => !isStored(bytes));
    expect(await client.all(api.memoryAnalyses.list)).toEqual([]);
  });
});

describe("the server's folder", () => {
  const take = (name) => server.client.call(api.memoryDumps.take, { body: { name } });

  it('offers its plain files, and only to the operator', async () => {
    writeFileSync(join(folder, 'plain.mem'), QUIET);
    symlinkSync(join(folder, 'plain.mem'), join(folder, 'link.mem'));
    const { files } = await server.client.call(api.memoryDumps.folder);
    expect(files).toMatchObject([{ name: 'plain.mem', sizeBytes: QUIET.length }]);
    for (const name of ['link.mem', 'absent.mem', 'x/../plain.mem'])
      await expect(take(name)).rejects.toMatchObject({ status: 404 });
    const refused = (await newClient()).call(api.memoryDumps.folder);
    await expect(refused).rejects.toMatchObject({ status: 403 });
  });

  it('notices a file that has changed, and leaves it there', async () => {
    const path = join(folder, 'changing.mem');
    writeFileSync(path, rawDump(4096, [[0, 'before']]));
    const { dump } = await analysed(server.client, await take('changing.mem'));
    expect(dump.status).toBe('completed');
    writeFileSync(path, rawDump(4096, [[0, 'after']]));
    expect(await repeat(server.client, dump)).toMatchObject({
      dump: { status: 'failed', sha256: dump.sha256, error: expect.stringMatching('has changed') },
      analysis: { verdict: 'inconclusive' },
    });
    await server.client.call(api.memoryDumps.remove, { params: dump });
    expect(existsSync(path)).toBe(true);
  });
});

describe("Volatility's output", () => {
  it('is joined, flagged, and stored as events once, which rules and indicators see', async () => {
    const client = await newClient();
    await importText(client, 'bad.txt', '203.0.113.66\n');
    const [rule] = await client.call(api.rules.create, { body: { text: SIGMA } });
    const { dump } = await upload(client, 'desk.mem', rawDump(4096, []));
    for (const name of [...Object.keys(FILES), 'windows.pslist.json'])
      await attach(client, dump, name);

    const after = await analysed(client, dump);
    expect(after.dump).toMatchObject({
      processCount: 11,
      operatingSystem: 'Windows',
      verdict: 'malicious',
    });
    expect(after.analysis.verdict).toBe('malicious');
    const flagged = after.analysis.maliciousProcesses.map(({ pid }) => pid);
    expect(flagged.toSorted((a, b) => a - b)).toEqual([4200, 5004, 5120]);
    expect(await client.call(api.memoryDumps.summary)).toMatchObject({ maliciousProcesses: 3 });

    const q = 'event.dataset:memory.process and memory.dump.name:desk.mem';
    const events = await client.call(api.events.list, { query: { q } });
    const hunted = await client.call(api.events.list, { query: { q: after.analysis.query } });
    expect(hunted).toEqual(expect.arrayContaining(events));
    expect(events).toHaveLength(11);
    expect(events.filter((event) => event['process.command_line'])).toHaveLength(10);
    expect(await alertsOf(client, 'detector:indicator')).toMatchObject([{ count: 1 }]);
    expect(await alertsOf(client, `detector:"rule:${rule.id}"`)).toMatchObject([{ count: 1 }]);
  });

  it('refuses another kind of file, and keeps nothing of it', async () => {
    const client = await newClient();
    const { dump } = await upload(client, 'desk.mem', rawDump(4096, []));
    const table = 'PID\tPPID\tImageFileName\n4\t0\tSystem\n';
    await expect(attach(client, dump, 'pslist.txt', table)).rejects.toThrow('-r json');
    await vi.waitUntil(() => !isStored(table));
    expect((await analysed(client, dump)).dump).toEqual(dump);
  });

  it("is imported to the dump of its name, and never to another machine's", async () => {
    const client = await newClient();
    await upload(client, 'WS-17.mem', rawDump(4096, []));
    const [pslist, cmdline] = [FILES['windows.pslist.json'], FILES['windows.cmdline.json']];
    const { warnings } = await importText(client, 'ws_17.windows.pslist.json', pslist);
    expect(warnings).toEqual([expect.stringContaining('WS-17.mem')]);
    await importText(client, 'ws-1.pslist.json', pslist);
    await importText(client, 'pslist.json', pslist);
    await importText(client, 'cmdline.json', cmdline);
    const healthy = workstationFiles(new Date(), { healthy: true });
    await importText(client, 'pslist.json', healthy['windows.pslist.json']);
    expect(await client.all(api.memoryDumps.list)).toMatchObject([
      { fileName: "Volatility's output", processCount: 9, sizeBytes: null },
      { fileName: "Volatility's output", processCount: 11, custody: { length: 3 } },
      { fileName: 'ws-1', processCount: 11 },
      { fileName: 'WS-17.mem', processCount: 11 },
    ]);
  });
});

it('lets dumps expire with other evidence', async () => {
  const client = await newClient();
  await upload(client, 'old.lime', QUIET);
  server.clock.advance(401 * DAY);
  await server.get(Retention).prune();
  const everywhere = server.client.with({ organisation: '*' });
  expect(await everywhere.all(api.memoryDumps.list)).toEqual([]);
  expect(await everywhere.all(api.memoryAnalyses.list)).toEqual([]);
  expect(isStored(QUIET)).toBe(false);
});
