import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { summaryOf, verdictOf } from '@parapet/core';
import { expect, it } from 'vitest';
import { analyseSample } from '..';
import { programOf } from '../samples.fixture';

const reportOf = async (bytes) => (await analyseSample({ name: 'a', bytes }))[0];
const detailOf = (report, id) => report.details.find((detail) => detail.id === id);
const factsOf = (report, id) =>
  Object.fromEntries(detailOf(report, id).facts.map(({ name, value }) => [name, value]));

it.each([32, 64])('reads the headers and imports of a %i-bit Windows program', async (bits) => {
  const imports = { 'KERNEL32.dll': ['ExitProcess'], 'WS2_32.dll': [115], 'a.drv': [7] };
  const report = await reportOf(programOf({ bits, imports, signed: true }));
  expect(factsOf(report, 'pe.header')).toMatchObject({
    Bits: bits,
    Signature: 'Present, not verified',
  });
  expect(detailOf(report, 'pe.sections').table.rows[1]).toEqual([
    '.text',
    '0x2000',
    2560,
    512,
    'r-x',
    0,
  ]);
  expect(detailOf(report, 'pe.imports').table.rows).toContainEqual(['WS2_32.dll', '#115']);
  expect(detailOf(report, 'pe.overlay')).toBeUndefined();
  expect(report.imphash).toBe(
    createHash('md5').update('kernel32.exitprocess,ws2_32.wsastartup,a.drv.ord7').digest('hex'),
  );
  expect(verdictOf([report])).toBe('clean');
});

it('gives no imphash rather than a wrong one', async () => {
  expect((await reportOf(programOf({ imports: { 'oleaut32.dll': [300] } }))).imphash).toBeNull();
});

it('holds packed code, and the means of injection, to be suspicious and no more', async () => {
  const code = Buffer.from(Array.from({ length: 1024 }, (_, at) => at % 256));
  const imports = { 'k.dll': ['VirtualAllocEx', 'WriteProcessMemory', 'CreateRemoteThread'] };
  const report = await reportOf(programOf({ code, imports }));
  expect(report.reasons.map(({ id }) => id)).toEqual(['pe.packed', 'pe.injection']);
  expect(summaryOf([report])).toMatch(/^Suspicious: The code is packed.* \(and 1 more reason\)$/);
});

it('keeps the headers of a program that is cut short, and does not call it clean', async () => {
  const report = await reportOf(programOf().subarray(0, 600));
  expect(detailOf(report, 'pe.sections')).toBeDefined();
  expect(summaryOf([report])).toMatch(/^Inconclusive: PE structure.*cut short/);
});

it('reads a big-endian 32-bit ELF file that has only segments', async () => {
  const bytes = Buffer.alloc(84);
  bytes.write('\x7fELF\x01\x02', 'latin1');
  for (const [at, value] of [
    [16, 2],
    [18, 8],
    [30, 52],
    [42, 32],
    [44, 1],
    [54, 1],
    [70, 84],
    [78, 7],
  ])
    bytes.writeUInt16BE(value, at);
  const report = await reportOf(bytes);
  expect(factsOf(report, 'elf.header')).toMatchObject({ Architecture: 'MIPS', Bits: 32 });
  expect(report.reasons.map(({ id }) => id)).toEqual(['elf.writable-code', 'elf.no-sections']);
});

it.runIf(process.platform === 'linux')("reads the system's own `ls`", async () => {
  const report = await reportOf(readFileSync('/bin/ls'));
  const namesIn = (id) => detailOf(report, id).table.rows.map(([name]) => name);
  expect(factsOf(report, 'elf.header').Kind).toBe('Program');
  expect(namesIn('elf.sections')).toContain('.text');
  expect(namesIn('elf.imports')).toContain('opendir');
  expect(namesIn('elf.libraries')).toContainEqual(expect.stringMatching(/^libc\./));
  expect(verdictOf([report])).toBe('clean');
});
