import { existsSync, lstatSync, readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { fileReportSchema, summaryOf, verdictOf } from '@parapet/core';
import { tarOf, zipOf } from '@parapet/testkit/archives';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { analyseSample } from '.';
import { builtInYaraRules } from '../built-in-rules';
import { YaraScanner } from '../yara';
import { isoOf, programOf } from './samples.fixture';

const DEEP = Boolean(process.env.PARAPET_DEEP);
const TIME_LIMIT = DEEP ? 3_600_000 : undefined;
const PROGRAMS = '/usr/bin';
const SHORT_RUN = { every: 60, maxBytes: 200_000 };

it(
  'reports on any damaged program or archive, and never by a fault of its own',
  { timeout: TIME_LIMIT },
  async () => {
    const files = { 'a.txt': 'http://a.example.com/' };
    const elf = existsSync('/bin/true') ? [readFileSync('/bin/true')] : [];
    const sound = [
      programOf(),
      programOf({ bits: 32 }),
      zipOf(files),
      gzipSync(tarOf(files)),
      isoOf('A', 'B', 'c'),
      ...elf,
    ];
    const changes = fc.array(fc.tuple(fc.nat(), fc.constantFrom(0, 1, 0x7f, 0x80, 0xff)), {
      maxLength: 8,
    });
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...sound), changes, async (original, changed) => {
        const bytes = Buffer.from(original);
        // Headers are where the damage tells: near either end, or among a disc's descriptors.
        const start = bytes.indexOf('CD001') === 0x8001 ? 0x8000 : 0;
        for (const [seed, value] of changed) {
          const at = (seed >> 1) % Math.min(bytes.length - start, start ? 8192 : 1024);
          bytes[seed % 2 ? start + at : bytes.length - 1 - at] = value;
        }
        for (const report of await analyseSample({ name: 'a', bytes })) {
          fileReportSchema.parse(report);
          for (const { detail } of report.steps)
            expect(detail ?? '').not.toMatch(/^Cannot read|out of range|^Invalid array|call stack/);
        }
      }),
      { seed: 9, numRuns: DEEP ? 20_000 : 150 },
    );
  },
);

it.runIf(existsSync(PROGRAMS))(
  'calls no program of the system malicious',
  { timeout: TIME_LIMIT },
  async () => {
    const paths = readdirSync(PROGRAMS)
      .map((name) => `${PROGRAMS}/${name}`)
      .filter((path, index) => {
        const facts = lstatSync(path);
        const isChosen =
          DEEP || (index % SHORT_RUN.every === 0 && facts.size <= SHORT_RUN.maxBytes);
        return facts.isFile() && (facts.mode & 0o004) !== 0 && isChosen;
      });
    const yara = new YaraScanner(builtInYaraRules());
    const accused = [];
    for (const name of paths) {
      const reports = await analyseSample({ name, bytes: readFileSync(name) }, { yara });
      if (verdictOf(reports) === 'malicious') accused.push(`${name}: ${summaryOf(reports)}`);
    }
    yara.close();
    expect(paths.length).toBeGreaterThan(0);
    expect(accused).toEqual([]);
  },
);
