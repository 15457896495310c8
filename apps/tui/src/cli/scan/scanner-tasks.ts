import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import type { FileReport, YaraMatch } from '@parapet/core';
import {
  analyseSample,
  coveringValues,
  sweepYara,
  YaraScanner,
  type YaraRule,
  type YaraSweep,
} from '@parapet/engines';
import { defineLimitedTask, defineTask } from '@parapet/server/workers';

export interface Sought {
  yara: YaraRule[];
  /** Each indicator, with the name of its list. */
  lists: ReadonlyMap<string, string>;
}

interface SweepInput {
  paths: string[];
  program: string | null;
  timeLimit: number;
}

interface AnalyseInput {
  path: string;
  password?: string;
  /** What the sweep found in the file itself. */
  matches: YaraMatch[];
}

let sought: Sought = { yara: [], lists: new Map() };
let scanner: YaraScanner | undefined;

export const prepareTask = defineTask('prepare', async (given: Sought): Promise<void> => {
  sought = given;
});

export const sweepTask = defineLimitedTask(
  'sweep',
  ({ paths, program, timeLimit }: SweepInput): Promise<YaraSweep> =>
    sweepYara(sought.yara, paths, { program, signal: AbortSignal.timeout(timeLimit) }),
);

export const analyseTask = defineLimitedTask(
  'analyse',
  async ({ path, password, matches }: AnalyseInput): Promise<FileReport[]> => {
    const { yara, lists } = sought;
    const sample = { name: basename(path), bytes: await readFile(path) };
    const scan = (bytes: Buffer, name: string): YaraMatch[] =>
      bytes === sample.bytes ? matches : (scanner ??= new YaraScanner(yara)).scan(bytes, name);
    const listedBy = (value: string): string[] =>
      lists.size === 0
        ? []
        : [...new Set(coveringValues(value).flatMap((v) => lists.get(v) ?? []))];
    return analyseSample(sample, { password, listedBy, yara: yara.length ? { scan } : undefined });
  },
);
