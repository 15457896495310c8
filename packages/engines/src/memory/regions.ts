import { pluralise, type AnalysisStep, type Detail, type Reason } from '@parapet/core';
import type { DumpFile } from './dump-file';
import type { Layout, Module, Region } from './formats/layout';
import { executableAt } from './search/executable-search';
import { baseName, hex, tableOf } from './tables';

const STEP = 'Memory regions';
const PAGE_BYTES = 4096;
const MAX_INSPECTED = 10_000;

/** Programs and libraries that compile code as they run, and so have such regions by right. */
const COMPILING_RUNTIME =
  /^(?:lib)?(?:node(?:js)?|deno|bun|jvm|(?:core)?clr(?:jit)?|mscorwks|mono(?:sgen)?|chrome|chromium|msedge|electron|xul|v8|jscript9|chakra|luajit|pypy3?)(?:[.-]|$)/i;

/** Linux lists shared and in-memory mappings as if they were files. */
const NO_FILE = /^\/(?:dev\/zero|memfd:|SYSV[\da-f]{8})/;

export const compilesCode = (name: string): boolean => COMPILING_RUNTIME.test(baseName(name));

const isWritableCode = ({ access }: Region): boolean => !!access?.write && access.execute;

const isFile = (module: Module | undefined): boolean => !!module && !NO_FILE.test(module.path);

function accessOf({ access }: Region): string | null {
  if (!access) return null;
  return `${access.read ? 'r' : '-'}${access.write ? 'w' : '-'}${access.execute ? 'x' : '-'}`;
}

/** `modules` is in the order of addresses. */
function moduleAt(modules: Module[], address: bigint): Module | undefined {
  let [low, high] = [0, modules.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((modules[middle]?.start ?? 0n) <= address) low = middle + 1;
    else high = middle;
  }
  const module = modules[low - 1];
  return module && address < module.start + module.size ? module : undefined;
}

function reason(id: string, severity: Reason['severity'], message: string): Reason {
  return { id, step: STEP, severity, message, category: 'injection', techniques: ['T1055'] };
}

function writableCodeReason(flagged: Region[], modules: Module[]): Reason[] {
  const [first] = flagged;
  if (!first) return [];
  const runtime = modules.find(({ path }) => compilesCode(path));
  const found = `${pluralise(flagged.length, 'region is', 'regions are')} both writable and executable, from ${hex(first.start)}`;
  const excuse = runtime ? `; usual with ${baseName(runtime.path)}, which compiles code` : '';
  return [reason('memory.writable-code', runtime ? 'low' : 'medium', found + excuse)];
}

async function loadedByHand(file: DumpFile, unbacked: Region[]): Promise<Reason[]> {
  for (const { start, offset } of unbacked.slice(0, MAX_INSPECTED)) {
    const executable = offset !== null && executableAt(await file.upTo(offset, PAGE_BYTES), 0);
    if (!executable) continue;
    const message = `The writable and executable region at ${hex(start)} belongs to no file, yet holds an executable: ${executable.description}`;
    return [reason('memory.unbacked-executable', 'high', message)];
  }
  return [];
}

const offsetOf = ({ offset }: Region): string | null => (offset === null ? null : hex(offset));

/** The modules and regions of a process, or the ranges of a machine's physical memory. */
export async function judgeRegions(
  file: DumpFile,
  { process, regions, modules }: Layout,
): Promise<{ details: Detail[]; reasons: Reason[]; steps: AnalysisStep[] }> {
  if (!process) {
    const rows = regions.map((range) => [hex(range.start), Number(range.size), offsetOf(range)]);
    const columns = ['Start', 'Bytes', 'Offset in the dump'];
    return {
      details: tableOf('dump.ranges', 'Memory ranges', columns, rows),
      reasons: [],
      steps: [],
    };
  }
  const byAddress = modules.toSorted((a, b) => Number(a.start - b.start));
  const flagged = regions.filter(isWritableCode);
  const unbacked = flagged.filter(({ start }) => !isFile(moduleAt(byAddress, start)));
  const tellsAccess = regions.some(({ access }) => access);
  return {
    details: [
      ...tableOf(
        'dump.modules',
        'Modules',
        ['Start', 'Bytes', 'Version', 'Path'],
        modules.map(({ start, size, path, version }) => [hex(start), Number(size), version, path]),
      ),
      ...tableOf(
        'dump.regions',
        'Memory regions',
        ['Start', 'Bytes', 'Access', 'Flag', 'Offset in the dump', 'File'],
        [...flagged, ...regions.filter((region) => !isWritableCode(region))].map((region) => [
          hex(region.start),
          Number(region.size),
          accessOf(region),
          isWritableCode(region) ? 'Writable and executable' : null,
          offsetOf(region),
          moduleAt(byAddress, region.start)?.path ?? null,
        ]),
      ),
    ],
    reasons: [...(await loadedByHand(file, unbacked)), ...writableCodeReason(flagged, modules)],
    steps: [
      {
        name: STEP,
        outcome: tellsAccess ? 'finished' : 'blocked',
        detail: tellsAccess ? null : 'The dump does not say which memory is writable or executable',
      },
    ],
  };
}
