import { createHash } from 'node:crypto';
import { open, stat } from 'node:fs/promises';
import type { Detail, MemoryProcess, Reason } from '@parapet/core';
import { DamagedFile } from '../text/read-report';
import { findNativeYara, type YaraRule } from '../yara';
import { reasonOfMatch } from '../yara/rule';
import { DumpFile } from './dump-file';
import type { DumpScan } from './findings';
import type { Layout } from './formats/layout';
import { readLayout } from './formats/read-layout';
import { judgeRegions } from './regions';
import { ExecutableSearch } from './search/executable-search';
import { IndicatorSearch, type ListedValues } from './search/indicator-search';
import type { Search } from './search/search';
import { SystemSearch } from './search/system-search';
import { searchNatively, YaraSearch, type YaraFindings } from './search/yara-search';
import { windowsOf } from './windows';

export interface ScanDumpOptions {
  /** With no rules or no indicators, that step is left out, and so is not claimed. */
  rules?: readonly YaraRule[];
  indicators?: ListedValues;
  /** Null for the built-in engine. By default, the program on the path. */
  yaraProgram?: string | null;
  /** From 0 to 1, by bytes. A native YARA's own pass is the second half, and tells only of its end. */
  onProgress?: (share: number) => void;
  signal?: AbortSignal;
}

type Seeing = Pick<Search<unknown>, 'see'> | undefined;

async function searchAll(
  file: DumpFile,
  path: string,
  searches: Seeing[],
  { rules = [], yaraProgram = findNativeYara(), onProgress, signal }: ScanDumpOptions,
): Promise<YaraFindings | undefined> {
  async function pass(through: Seeing[], from: number, to: number): Promise<void> {
    for await (const window of windowsOf(file)) {
      signal?.throwIfAborted();
      for (const search of through) search?.see(window);
      onProgress?.(from + ((to - from) * (window.offset + window.to)) / file.size);
    }
  }
  const builtIn = rules.length > 0 ? new YaraSearch(rules) : undefined;
  if (!builtIn || !yaraProgram) {
    await pass([...searches, builtIn], 0, 1);
    return builtIn?.finish();
  }
  const ended = new AbortController();
  const stop = signal ? AbortSignal.any([signal, ended.signal]) : ended.signal;
  const native = searchNatively(yaraProgram, rules, path, stop);
  try {
    await pass(searches, 0, 0.5);
    const found = await native;
    signal?.throwIfAborted();
    if (found) onProgress?.(1);
    else await pass([builtIn], 0.5, 1);
    return found ?? builtIn.finish();
  } finally {
    ended.abort();
    await native;
  }
}

function processesOf({ process }: Layout, reasons: Reason[]): MemoryProcess[] {
  if (!process || process.pid === null) return [];
  const name = process.name ?? 'Unknown';
  return [{ ...process, pid: process.pid, name, depth: 0, exitedAt: null, reasons }];
}

async function scan(file: DumpFile, path: string, options: ScanDumpOptions): Promise<DumpScan> {
  const { format, layout, step } = await readLayout(file);
  const regions = await judgeRegions(file, layout);
  const hash = createHash('sha256');
  const hashing: Seeing = { see: ({ bytes, from, to }) => hash.update(bytes.subarray(from, to)) };
  const executables = new ExecutableSearch();
  const indicators = options.indicators && new IndicatorSearch(options.indicators);
  // A process may have read anything, so its bytes are no witness to its system.
  const system = layout.process || layout.profile ? undefined : new SystemSearch();
  const yara = await searchAll(file, path, [hashing, executables, indicators, system], options);

  const [embedded, listed, told] = [executables.finish(), indicators?.finish(), system?.finish()];
  const operatingSystem = layout.operatingSystem ?? told?.operatingSystem ?? null;
  const agreed = told?.operatingSystem === operatingSystem ? told : undefined;
  const matches = yara?.matches ?? [];
  const reasons = [...matches.map(reasonOfMatch), ...regions.reasons];
  const header: Detail = { id: 'dump.header', title: 'Header', facts: layout.facts };
  return {
    format,
    operatingSystem,
    architecture: layout.architecture ?? agreed?.architecture ?? null,
    profile: layout.profile ?? agreed?.profile ?? null,
    sizeBytes: file.size,
    sha256: hash.digest('hex'),
    processes: processesOf(layout, reasons),
    matches,
    values: listed?.values ?? [],
    extractedFiles: embedded.files,
    details: [
      ...(layout.facts.length > 0 ? [header] : []),
      ...(listed?.details ?? []),
      ...regions.details,
    ],
    reasons,
    steps: [step, ...regions.steps, yara?.step, listed?.step, embedded.step].filter(
      (one) => one !== undefined,
    ),
  };
}

/**
 * Reads a dump of any size once, in little memory. It keeps a core busy, and a slow YARA rule cannot be
 * interrupted, so call it in a worker. A cancelled scan throws the signal's reason.
 */
export async function scanDump(path: string, options: ScanDumpOptions = {}): Promise<DumpScan> {
  const facts = await stat(path);
  if (!facts.isFile()) throw new DamagedFile('The dump is not a file');
  if (facts.size === 0) throw new DamagedFile('The dump is empty');
  const handle = await open(path);
  try {
    return await scan(new DumpFile(handle, facts.size), path, options);
  } finally {
    await handle.close();
  }
}
