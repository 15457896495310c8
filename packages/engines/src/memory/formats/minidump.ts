import { SECOND } from '@parapet/core';
import { DamagedFile } from '../../text/read-report';
import type { DumpFile } from '../dump-file';
import { baseName, hex } from '../tables';
import { unknownProcess, type Layout, type Region } from './layout';

const STREAM = {
  modules: 4,
  memory: 5,
  exception: 6,
  system: 7,
  memory64: 9,
  misc: 15,
  memoryInfo: 16,
};
const MODULE_BYTES = 108;
const MAX_MODULES = 20_000;
const MAX_NAME_BYTES = 2048;
const VERSION_SIGNATURE = 0xfeef04bd;
const COMMITTED = 0x1000;
// Copy-on-write counts as writable only for data: every image is mapped so, as code, at first.
const PAGE = { read: 0xee, write: 0x4c, execute: 0xf0 };
const HAS = { pid: 1, times: 2 };
const PROCESSORS = new Map([
  [0, 'x86'],
  [5, 'arm'],
  [9, 'x64'],
  [12, 'arm64'],
  [0x8003, 'arm64'],
]);
// Breakpad and Crashpad write the same format on other systems.
const PLATFORMS = new Map([
  [2, 'Windows'],
  [0x8101, 'macOS'],
  [0x8102, 'iOS'],
  [0x8201, 'Linux'],
  [0x8203, 'Android'],
]);

const timeOf = (seconds: number): string | null =>
  seconds > 0 ? new Date(seconds * SECOND).toISOString() : null;

function entriesOf(
  what: string,
  list: Buffer,
  first: number,
  size: number,
  count: number,
): Buffer[] {
  if (first + size * count > list.length) throw new DamagedFile(`The list of ${what} is damaged`);
  return Array.from({ length: count }, (_, index) => list.subarray(first + index * size));
}

/** Some writers pad the count to eight bytes. */
function countedEntries(what: string, list: Buffer, size: number): Buffer[] {
  const count = list.readUInt32LE(0);
  return entriesOf(what, list, list.length === 8 + size * count ? 8 : 4, size, count);
}

function readSystem(info: Buffer, layout: Layout): void {
  layout.architecture = PROCESSORS.get(info.readUInt16LE(0)) ?? null;
  layout.operatingSystem = PLATFORMS.get(info.readUInt32LE(20)) ?? null;
  const version = [8, 12, 16].map((at) => info.readUInt32LE(at));
  layout.profile = version.some(Boolean) ? version.join('.') : null;
}

async function readModules(list: Buffer, file: DumpFile, layout: Layout): Promise<void> {
  if (list.readUInt32LE(0) > MAX_MODULES) throw new DamagedFile('The list of modules is damaged');
  for (const entry of countedEntries('modules', list, MODULE_BYTES)) {
    const nameAt = entry.readUInt32LE(20);
    const length = (await file.exactly("A module's name", nameAt, 4)).readUInt32LE(0);
    const name = await file.upTo(nameAt + 4, Math.min(length, MAX_NAME_BYTES));
    const version = [34, 32, 38, 36].map((at) => entry.readUInt16LE(at)).join('.');
    layout.modules.push({
      start: entry.readBigUInt64LE(0),
      size: BigInt(entry.readUInt32LE(8)),
      path: name.toString('utf16le'),
      version: entry.readUInt32LE(24) === VERSION_SIGNATURE ? version : null,
    });
  }
}

function savedRegions(small: Buffer | undefined, full: Buffer | undefined): Region[] {
  const regions = (small ? countedEntries('memory', small, 16) : []).map((entry): Region => ({
    start: entry.readBigUInt64LE(0),
    size: BigInt(entry.readUInt32LE(8)),
    access: null,
    offset: entry.readUInt32LE(12),
  }));
  if (!full) return regions;
  let offset = Number(full.readBigUInt64LE(8));
  for (const entry of entriesOf('memory', full, 16, 16, Number(full.readBigUInt64LE(0)))) {
    const size = entry.readBigUInt64LE(8);
    regions.push({ start: entry.readBigUInt64LE(0), size, access: null, offset });
    offset += Number(size);
  }
  return regions;
}

/** Both lists are walked once, in the order of their addresses. */
function describedRegions(list: Buffer, saved: Region[]): Region[] {
  const [first, size] = [list.readUInt32LE(0), list.readUInt32LE(4)];
  if (size < 48) throw new DamagedFile('The list of regions is damaged');
  const pieces = saved.toSorted((a, b) => Number(b.start - a.start));
  return entriesOf('regions', list, first, size, Number(list.readBigUInt64LE(8)))
    .filter((entry) => entry.readUInt32LE(32) === COMMITTED)
    .sort((a, b) => Number(a.readBigUInt64LE(0) - b.readBigUInt64LE(0)))
    .map((entry) => {
      const start = entry.readBigUInt64LE(0);
      let piece = pieces.at(-1);
      for (; piece && piece.start + piece.size <= start; piece = pieces.at(-1)) pieces.pop();
      const may = (mask: number): boolean => (entry.readUInt32LE(36) & mask) !== 0;
      return {
        start,
        size: entry.readBigUInt64LE(24),
        access: { read: may(PAGE.read), write: may(PAGE.write), execute: may(PAGE.execute) },
        offset:
          piece && piece.start <= start ? (piece.offset ?? 0) + Number(start - piece.start) : null,
      };
    });
}

export async function readMinidump(file: DumpFile, layout: Layout): Promise<void> {
  const process = (layout.process = unknownProcess());
  const header = await file.exactly('The header', 0, 32);
  const [count, directoryAt] = [header.readUInt32LE(8), header.readUInt32LE(12)];
  const directory = await file.exactly('The list of streams', directoryAt, count * 12);
  async function stream(type: number): Promise<Buffer | undefined> {
    for (let at = 0; at < directory.length; at += 12) {
      if (directory.readUInt32LE(at) !== type) continue;
      const [length, offset] = [directory.readUInt32LE(at + 4), directory.readUInt32LE(at + 8)];
      return file.exactly(`Stream ${type}`, offset, length);
    }
    return undefined;
  }
  layout.facts.push({ name: 'Taken', value: timeOf(header.readUInt32LE(20)) });

  const system = await stream(STREAM.system);
  if (system) readSystem(system, layout);
  const misc = await stream(STREAM.misc);
  if (misc && misc.readUInt32LE(4) & HAS.pid) process.pid = misc.readUInt32LE(8);
  if (misc && misc.readUInt32LE(4) & HAS.times) process.startedAt = timeOf(misc.readUInt32LE(12));
  const exception = await stream(STREAM.exception);
  if (exception) layout.facts.push({ name: 'Exception', value: hex(exception.readUInt32LE(8)) });
  const modules = await stream(STREAM.modules);
  if (modules) await readModules(modules, file, layout);
  process.path = layout.modules[0]?.path ?? null;
  process.name = process.path && baseName(process.path);

  layout.regions = savedRegions(await stream(STREAM.memory), await stream(STREAM.memory64));
  for (const { offset, size } of layout.regions)
    layout.expectedBytes = Math.max(layout.expectedBytes, (offset ?? 0) + Number(size));
  const described = await stream(STREAM.memoryInfo);
  if (described) layout.regions = describedRegions(described, layout.regions);
}
