import { gzipSync } from 'node:zlib';
import { verdictOf } from '@parapet/core';
import { describe, expect, it } from 'vitest';
import { sampleOf } from '../readers/detection';
import { ReadReport } from '../text/read-report';
import { withListsEmptied } from './emptied-lists';
import { capeReportOf } from './making';
import { readSandboxReport, sandboxReportFormat } from './read-report';
import { sandboxEvents } from './report-events';

const CAPE = capeReportOf({ name: 'café.exe', sha256: 'A'.repeat(64) });
const CUCKOO = {
  info: { version: '2.0.7', score: 12.4, started: 1_735_787_045.5, machine: { name: 'seven' } },
  signatures: [{ name: 'marker', severity: 3, ttp: { T1055: {} }, marks: [{ type: 'call' }] }],
  target: { category: 'url', url: 'http://sample.example/' },
  network: { hosts: ['198.51.100.1'], dead_hosts: [['198.51.100.2', 443]] },
  behavior: {
    processes: [{ pid: 8, ppid: 4, process_name: 'a.exe', command_line: 'a.exe /q' }],
    summary: { file_opened: ['C:\\a', 'C:\\b'], file_deleted: ['C:\\a'], regkey_read: ['HKCU\\k'] },
  },
};

const bytesOf = (document) => Buffer.from(JSON.stringify(document, null, 2));
const readBytes = (bytes, zone = 'UTC') =>
  readSandboxReport([bytes], { report: new ReadReport(), zone, now: new Date(0) });
const read = (document, zone) => readBytes(bytesOf(document), zone);
const recognised = async (bytes) => sandboxReportFormat.recognise(await sampleOf('a.json', bytes));

describe('a sandbox report', () => {
  it("gives CAPE's run, in the zone that it was written in", async () => {
    const report = await read(CAPE, '+01:00');
    expect(report).toMatchObject({ product: 'CAPE', sha256: 'a'.repeat(64), score: 0.85 });
    expect(report.behaviour.connections).toEqual([
      { protocol: 'tcp', destination: '198.51.100.77', port: 80 },
      { protocol: 'dns', destination: 'updates.sample.example', port: null },
      { protocol: 'http', destination: 'http://updates.sample.example/next', port: 80 },
    ]);
    expect(report.reasons).toMatchObject([
      { severity: 'high', message: 'CAPE calls it malicious and scores it 8.5 on a scale of 10' },
      { severity: 'high', techniques: ['T1547.001'] },
      { severity: 'low' },
    ]);
    const [{ fields }] = sandboxEvents(report, 'id', new Date(0));
    expect(fields['@timestamp']).toBe('2025-01-02T02:04:12.500000Z');
  });

  it("gives Cuckoo's, under its other names", async () => {
    expect(await read(CUCKOO)).toMatchObject({
      product: 'Cuckoo',
      name: 'http://sample.example/',
      startTime: '2025-01-02T03:04:05.500Z',
      score: 1,
      reasons: [{ severity: 'high' }, { techniques: ['T1055'] }],
      behaviour: {
        processes: [{ pid: 8, parentPid: 4, name: 'a.exe', commandLine: 'a.exe /q' }],
        files: [
          { path: 'C:\\a', action: 'deleted' },
          { path: 'C:\\b', action: 'opened' },
        ],
        connections: [{ destination: '198.51.100.2', port: 443 }, { destination: '198.51.100.1' }],
        registry: [{ key: 'HKCU\\k', action: 'read' }],
      },
    });
  });

  it.each([
    ['clean', { malstatus: 'Clean', malscore: 1 }],
    ['suspicious', { malstatus: null, malscore: 5 }],
    ['malicious', { malstatus: 'Clean', detections: [{ family: 'Fictional' }] }],
    ['inconclusive', { malstatus: 'Failed', malscore: 0 }],
    ['inconclusive', { malstatus: 'Clean', behavior: { processes: [] } }],
    ['inconclusive', { malstatus: 'Clean', debug: { errors: ['The guest stopped answering'] } }],
    ['inconclusive', { malstatus: null, malscore: null, signatures: [] }],
    ['inconclusive', { malscore: 'x', malstatus: 7, signatures: 1, network: [], behavior: null }],
  ])('is %s with %j', async (verdict, changes) => {
    expect(verdictOf([await read({ ...CAPE, ...changes })])).toBe(verdict);
  });

  it('reads the same however it was saved', async () => {
    const text = `\uFEFF${bytesOf(CAPE).toString().replaceAll('\n', '\r\n')}`;
    for (const bytes of [
      Buffer.from(text),
      Buffer.from(text, 'utf16le'),
      gzipSync(bytesOf(CAPE)),
    ]) {
      expect(await recognised(bytes)).toBe('certain');
      expect(await readBytes(bytes)).toEqual(await read(CAPE));
    }
  });

  it('is told from other JSON', async () => {
    expect(await recognised(bytesOf(CUCKOO))).toBe('certain');
    const other = { info: 'a log line', target: 'db' };
    expect(await recognised(bytesOf(other))).toBe('no');
    await expect(read([other])).rejects.toThrow('not a report of CAPE or Cuckoo');
    await expect(read({ error: true, error_value: 'Too early' })).rejects.toThrow('Too early');
  });

  it('loses its bulky lists and nothing else, wherever the chunks end', async () => {
    const kept = { a: ['calls', ['"calls": [1]']], b: { calls: 2 }, c: '\\' };
    const bytes = bytesOf({ ...kept, calls: [[1], { calls: [']"]\\'] }], z: [3] });
    for (let cut = 0; cut <= bytes.length; cut++) {
      const chunks = [];
      const source = [bytes.subarray(0, cut), bytes.subarray(cut)];
      for await (const chunk of withListsEmptied(source, new Set(['calls']))) chunks.push(chunk);
      expect(JSON.parse(Buffer.concat(chunks).toString())).toEqual({ ...kept, calls: [], z: [3] });
    }
  });
});
