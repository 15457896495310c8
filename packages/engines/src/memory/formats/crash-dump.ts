import type { DumpFile } from '../dump-file';
import { hex } from '../tables';
import { peArchitecture } from './architectures';
import type { Layout } from './layout';

const PAGE_BYTES = 4096;
// Fields that the writer did not set hold the word PAGE.
const UNSET = 0x45474150;
const COMPLETE = 1;
const KINDS = new Map([
  [COMPLETE, 'Complete'],
  [2, 'Kernel'],
  [4, 'Small'],
  [5, 'Complete, with a bitmap'],
  [6, 'Kernel, with a bitmap'],
]);
const FIELDS = {
  32: { word: 4, machine: 0x20, runs: 0x64, maxRuns: 86, kind: 0xf88, headerBytes: 0x1000 },
  64: { word: 8, machine: 0x30, runs: 0x88, maxRuns: 43, kind: 0xf98, headerBytes: 0x2000 },
};

export async function readCrashDump(file: DumpFile, layout: Layout): Promise<void> {
  layout.operatingSystem = 'Windows';
  const at = FIELDS[(await file.upTo(4, 4)).toString() === 'DU64' ? 64 : 32];
  const header = await file.exactly('The header', 0, at.headerBytes);
  const word = (place: number): bigint =>
    at.word === 8 ? header.readBigUInt64LE(place) : BigInt(header.readUInt32LE(place));
  const [build, kind] = [header.readUInt32LE(12), header.readUInt32LE(at.kind)];
  layout.architecture = peArchitecture(header.readUInt32LE(at.machine));
  layout.profile = build === UNSET || build === 0 ? null : `Build ${build}`;
  layout.facts.push(
    { name: 'Kind', value: KINDS.get(kind) ?? null },
    { name: 'Processors', value: header.readUInt32LE(at.machine + 4) },
    { name: 'Stop code', value: hex(header.readUInt32LE(at.machine + 8)) },
  );
  const runs = header.readUInt32LE(at.runs);
  if (kind !== COMPLETE || runs > at.maxRuns) return;
  layout.expectedBytes = at.headerBytes;
  for (let run = 1; run <= runs; run++) {
    const place = at.runs + 2 * at.word * run;
    const [start = 0n, size = 0n] = [place, place + at.word].map(
      (field) => word(field) * BigInt(PAGE_BYTES),
    );
    layout.regions.push({ start, size, access: null, offset: layout.expectedBytes });
    layout.expectedBytes += Number(size);
  }
}
