import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { verdictOf } from '@parapet/core';
import { describe, expect, it } from 'vitest';
import { findNativeYara, parseYara } from '../yara';
import { dumpFormatOf } from './formats/dump-format';
import {
  crashDump,
  limeDump,
  LINUX_BANNER,
  minidump,
  peHeaders,
  rawDump,
  utf16,
  WINDOWS_BUILD,
} from './making';
import { listing, rowsOf, scanBytes } from './scan.fixture';
import { CHUNK_BYTES } from './windows';

const { rules } = parseYara(
  'rule Marker { meta: severity = "high" strings: $a = "inert-marker" ascii wide condition: $a }',
);
const page = (content = '') => rawDump(4096, [[0, content]]);
const offsetsOf = ({ matches }) => matches.flatMap((one) => one.patterns.map((p) => p.offset));

describe('a dump of several chunks', () => {
  const dump = rawDump(2 * CHUNK_BYTES + 1001, [
    [100, 'bad.example'],
    [CHUNK_BYTES - 2000, 'inert-marker'],
    [CHUNK_BYTES - 5, 'www.bad.example inert-marker'],
    [CHUNK_BYTES + 4096, peHeaders()],
    [2 * CHUNK_BYTES - 100, utf16('203.0.113.7')],
    [2 * CHUNK_BYTES - 7, utf16('inert-marker')],
    [2 * CHUNK_BYTES + 990, 'bad.example'],
  ]);
  const markers = [CHUNK_BYTES - 2000, CHUNK_BYTES + 11, 2 * CHUNK_BYTES - 7];

  it('loses nothing at the borders, and counts nothing twice', async () => {
    const shares = [];
    const scan = await scanBytes(dump, {
      rules,
      indicators: listing('bad.example', '203.0.113.0/24', 'absent.example'),
      onProgress: (share) => shares.push(share),
    });
    expect(scan.sha256).toBe(createHash('sha256').update(dump).digest('hex'));
    expect(offsetsOf(scan)).toEqual(markers);
    expect(scan.values).toMatchObject([
      { type: 'domain', value: 'bad.example', offset: 100, encoding: 'ascii', count: 3 },
      { type: 'cidr', offset: 2 * CHUNK_BYTES - 100, encoding: 'utf-16', count: 1 },
    ]);
    expect(rowsOf(scan, 'dump.indicators')[0][4]).toBe('0x64, 0x7ffffb, 0x10003de');
    expect(scan.extractedFiles).toEqual([
      { offset: CHUNK_BYTES + 4096, type: 'pe', description: 'PE32+ library for x64', size: 8192 },
    ]);
    expect(shares).toEqual([CHUNK_BYTES / dump.length, (2 * CHUNK_BYTES) / dump.length, 1]);
    expect(verdictOf([scan])).toBe('malicious');
  });

  it.runIf(findNativeYara())('has the same matches by the native YARA', async () => {
    const scan = await scanBytes(dump, { rules, yaraProgram: findNativeYara() });
    expect(offsetsOf(scan)).toEqual(markers);
    expect(scan.steps[1].detail).toMatch(/^1 rule, by y/);
  });

  it('stops when it is cancelled', async () => {
    const cancel = new AbortController();
    let told = 0;
    const onProgress = () => cancel.abort(new Error(`Cancelled after ${++told}`));
    await expect(scanBytes(dump, { signal: cancel.signal, onProgress })).rejects.toThrow('after 1');
    expect(told).toBe(1);
  });
});

it('falls back on the built-in YARA when the native one fails', async () => {
  const scan = await scanBytes(page('inert-marker'), { rules, yaraProgram: '/bin/false' });
  expect(offsetsOf(scan)).toEqual([0]);
});

it('claims only the steps that it took', async () => {
  const scan = await scanBytes(page('MZ is no header, and nor is \x7fELF'));
  expect(scan).toMatchObject({ format: 'raw', operatingSystem: null, extractedFiles: [] });
  expect(scan.steps.map(({ name }) => name)).toEqual(['Format', 'Embedded executables']);
});

it.runIf(process.platform === 'linux')('finds a real program, with its true size', async () => {
  const program = readFileSync('/bin/true');
  const { extractedFiles } = await scanBytes(Buffer.concat([page(), program]));
  expect(extractedFiles).toMatchObject([{ offset: 4096, type: 'elf', size: program.length }]);
});

describe('formats', () => {
  const lime = limeDump([
    { start: 0x1000, bytes: page() },
    { start: 0x10_0000, bytes: page(LINUX_BANNER) },
  ]);

  it.each([
    ['raw', 'Linux', '6.1.0-18-amd64', page(`Linux version %s\0ntoskrnl.exe\0${LINUX_BANNER}`)],
    ['raw', 'Windows', WINDOWS_BUILD, page(`${WINDOWS_BUILD}\0${LINUX_BANNER}\0${WINDOWS_BUILD}`)],
    ['lime', 'Linux', '6.1.0-18-amd64', lime],
    ['crash-dump', 'Windows', 'Build 19041', crashDump(page(LINUX_BANNER))],
  ])('tells a %s dump of %s', async (format, operatingSystem, profile, bytes) => {
    const scan = await scanBytes(bytes);
    expect(scan).toMatchObject({ format, operatingSystem, profile, architecture: 'x64' });
    expect(dumpFormatOf(bytes) ?? 'raw').toBe(format);
    expect(verdictOf([scan])).toBe('clean');
  });

  it('lists the ranges of physical memory', async () => {
    expect(rowsOf(await scanBytes(lime), 'dump.ranges')).toEqual([
      ['0x1000', 4096, '0x20'],
      ['0x100000', 4096, '0x1040'],
    ]);
  });

  it.each([
    [/cut short: it lacks 100 B/, lime.subarray(0, -100)],
    [/cut short: it lacks 4.1 kB/, crashDump(Buffer.alloc(8192)).subarray(0, -4096)],
    [/range at 0x2040 is damaged/, Buffer.concat([lime, page('other')])],
    [/header lies past the end/, Buffer.from('PAGEDU64')],
    [/compressed with gzip.*Unpack/, gzipSync(lime)],
  ])('never calls a dump clean that is %s', async (why, bytes) => {
    const scan = await scanBytes(bytes);
    expect(scan.steps[0].detail).toMatch(why);
    expect(verdictOf([scan])).toBe('inconclusive');
  });

  it('refuses an empty file', async () => {
    await expect(scanBytes(Buffer.alloc(0))).rejects.toThrow('The dump is empty');
  });
});

describe('a minidump', () => {
  const BASE = 0x7ff6_0000_0000n;
  const dumpOf = (bytes, ...libraries) =>
    minidump({
      pid: 4200,
      modules: ['C:\\Tools\\café.exe', ...libraries].map((path, index) => ({
        path,
        start: BASE + BigInt(index) * 0x10000n,
        size: 8192,
      })),
      regions: [
        { start: BASE, access: 'r-x', bytes: page(peHeaders()) },
        { start: 0xffff_8000_0000_1001n, access: 'rwx', bytes },
      ],
    });

  it('gives its process, modules and regions, with every digit of an address', async () => {
    const bytes = dumpOf(page('inert'));
    const scan = await scanBytes(bytes);
    expect(scan).toMatchObject({
      format: 'minidump',
      operatingSystem: 'Windows',
      profile: '10.0.19045',
      processes: [{ pid: 4200, name: 'café.exe' }],
      reasons: [{ id: 'memory.writable-code', severity: 'medium' }],
    });
    const offset = (back) => `0x${(bytes.length - back).toString(16)}`;
    expect(rowsOf(scan, 'dump.regions')).toEqual([
      ['0xffff800000001001', 4096, 'rwx', 'Writable and executable', offset(4096), null],
      ['0x7ff600000000', 4096, 'r-x', null, offset(8192), 'C:\\Tools\\café.exe'],
    ]);
  });

  it('excuses writable code beside a compiler, but not an executable that has no file', async () => {
    const runtime = 'C:\\Windows\\clr.dll';
    expect(verdictOf([await scanBytes(dumpOf(page(), runtime))])).toBe('clean');
    expect(verdictOf([await scanBytes(dumpOf(page(peHeaders()), runtime))])).toBe('malicious');
  });
});
