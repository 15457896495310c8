import { formatBytes, messageOf, type FileReport, type YaraMatch } from '@parapet/core';
import {
  findNativeYara,
  readsFileName,
  SAMPLE_LIMITS,
  sweepNatively,
  type YaraSweep,
} from '@parapet/engines';
import { CommandError } from '../exit';
import type { Teller } from './findings';
import type { YaraSet } from './rules';
import { ScannerProcess, tookTooLong } from './scanner-process';
import { analyseTask, sweepTask, type Sought } from './scanner-tasks';

/** A sweep of many files has the time of one, and this much more: a tenth of the usual speed. */
const SWEPT_BYTES_PER_MILLISECOND = 1000;

export interface FileToScan {
  path: string;
  shown: string;
  size: number;
  /** It is taken apart, and not only swept by YARA. */
  isAnalysed: boolean;
}

export interface FileResult<File extends FileToScan = FileToScan> {
  file: File;
  /** In the file itself. */
  matches: YaraMatch[];
  reports: FileReport[];
  /** Why the sweep or the analysis gave no answer. */
  failure?: string;
}

interface Limits {
  timeLimit: number;
  password?: string;
}

type Swept = Omit<YaraSweep, 'engine'>;

const NOTHING: Swept = { matches: new Map(), failures: new Map() };

const timeFor = (files: FileToScan[], limit: number): number =>
  limit + Math.floor(files.reduce((sum, { size }) => sum + size, 0) / SWEPT_BYTES_PER_MILLISECOND);

const together = (first: Swept, second: Swept): Swept => ({
  matches: new Map([...first.matches, ...second.matches]),
  failures: new Map([...first.failures, ...second.failures]),
});

/** `yara` is a process of its own, so ours is started only for what that leaves undone. */
async function sweepOnce(
  scanner: ScannerProcess,
  { rules }: YaraSet,
  paths: string[],
  timeLimit: number,
): Promise<Swept> {
  const program = findNativeYara() ?? null;
  const signal = AbortSignal.any([scanner.stopped, AbortSignal.timeout(timeLimit)]);
  const { matches } =
    program && !rules.some(readsFileName)
      ? await sweepNatively(program, rules, paths, { signal }).catch(() => NOTHING)
      : NOTHING;
  const done = { ...NOTHING, matches };
  const left = paths.filter((path) => !matches.has(path));
  if (left.length === 0) return done;
  if (signal.aborted) throw new Error(tookTooLong(timeLimit));
  const input = { paths: left, program, timeLimit };
  return together(done, await scanner.run(sweepTask, input, timeLimit));
}

/** After a failure the files are swept again in halves, so that the one at fault fails alone. */
async function sweep(
  scanner: ScannerProcess,
  yara: YaraSet,
  files: FileToScan[],
  limit: number,
): Promise<Swept> {
  // The largest first, so that no core waits for one of them at the end.
  const paths = files.toSorted((a, b) => b.size - a.size).map(({ path }) => path);
  try {
    return await sweepOnce(scanner, yara, paths, timeFor(files, limit));
  } catch (error) {
    if (error instanceof CommandError) throw error;
    if (files.length === 1)
      return { matches: new Map(), failures: new Map(paths.map((p) => [p, messageOf(error)])) };
    const half = Math.ceil(files.length / 2);
    const first = await sweep(scanner, yara, files.slice(0, half), limit);
    return together(first, await sweep(scanner, yara, files.slice(half), limit));
  }
}

async function analysed(
  scanner: ScannerProcess,
  { path, size }: FileToScan,
  matches: YaraMatch[],
  { timeLimit, password }: Limits,
): Promise<Pick<FileResult, 'reports' | 'failure'>> {
  if (size > SAMPLE_LIMITS.bytes)
    return {
      reports: [],
      failure: `It is larger than the limit of ${formatBytes(SAMPLE_LIMITS.bytes)}`,
    };
  try {
    return { reports: await scanner.run(analyseTask, { path, password, matches }, timeLimit) };
  } catch (error) {
    if (error instanceof CommandError) throw error;
    return { reports: [], failure: messageOf(error) };
  }
}

export async function* scanFiles<File extends FileToScan>(
  files: File[],
  yara: YaraSet,
  lists: Sought['lists'],
  limits: Limits,
  { progress }: Teller,
): AsyncGenerator<FileResult<File>> {
  if (files.length === 0) return;
  const scanner = new ScannerProcess(() => ({ yara: yara.tried(), lists }));
  try {
    progress('Scanning the files');
    const swept =
      yara.rules.length > 0 ? await sweep(scanner, yara, files, limits.timeLimit) : NOTHING;
    for (const file of files) {
      const matches = swept.matches.get(file.path) ?? [];
      const result = { file, matches, reports: [], failure: swept.failures.get(file.path) };
      if (file.isAnalysed) progress(file.shown);
      yield file.isAnalysed
        ? { ...result, ...(await analysed(scanner, file, matches, limits)) }
        : result;
    }
  } finally {
    await scanner.close();
  }
}
