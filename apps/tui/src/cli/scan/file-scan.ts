import { formatBytes, messageOf, type FileReport, type YaraMatch } from '@parapet/core';
import { findNativeYara, SAMPLE_LIMITS, type YaraSweep } from '@parapet/engines';
import type { Teller } from './findings';
import { ScannerProcess } from './scanner-process';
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

/** After a failure the files are swept again in halves, so that the one at fault fails alone. */
async function sweep(scanner: ScannerProcess, files: FileToScan[], limit: number): Promise<Swept> {
  const paths = files.map(({ path }) => path);
  const bytes = files.reduce((sum, { size }) => sum + size, 0);
  const timeLimit = limit + Math.floor(bytes / SWEPT_BYTES_PER_MILLISECOND);
  try {
    const program = findNativeYara() ?? null;
    return await scanner.run(sweepTask, { paths, program, timeLimit }, timeLimit);
  } catch (error) {
    if (files.length === 1)
      return { matches: new Map(), failures: new Map(paths.map((p) => [p, messageOf(error)])) };
    const half = Math.ceil(files.length / 2);
    const first = await sweep(scanner, files.slice(0, half), limit);
    const second = await sweep(scanner, files.slice(half), limit);
    return {
      matches: new Map([...first.matches, ...second.matches]),
      failures: new Map([...first.failures, ...second.failures]),
    };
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
    return { reports: [], failure: messageOf(error) };
  }
}

export async function* scanFiles<File extends FileToScan>(
  files: File[],
  sought: Sought,
  limits: Limits,
  { progress }: Teller,
): AsyncGenerator<FileResult<File>> {
  if (files.length === 0) return;
  const scanner = new ScannerProcess(sought);
  try {
    progress('Scanning the files');
    const swept =
      sought.yara.length > 0 ? await sweep(scanner, files, limits.timeLimit) : undefined;
    for (const file of files) {
      const matches = swept?.matches.get(file.path) ?? [];
      const result = { file, matches, reports: [], failure: swept?.failures.get(file.path) };
      if (file.isAnalysed) progress(file.shown);
      yield file.isAnalysed
        ? { ...result, ...(await analysed(scanner, file, matches, limits)) }
        : result;
    }
  } finally {
    await scanner.close();
  }
}
