import { readFile, writeFile } from 'node:fs/promises';
import { ARCHIVE_PASSWORD, type FileReport, type YaraMatch } from '@parapet/core';
import {
  analyseSample,
  fileOfSample,
  lockedZip,
  stringsOf,
  YaraScanner,
  type SampleFile,
} from '@parapet/engines';
import { defineLimitedTask } from '../../platform/workers/memory-limit';
import type { ActiveYara } from '../rules/yara-rules';

const MAX_CANDIDATES = 200_000;
/** Of JSON. A thousand files may each have thousands of rows to tell. */
const MAX_REPORT_LENGTH = 16_000_000;

export interface StoredSample {
  path: string;
  name: string;
  password?: string;
}

export interface SampleToAnalyse extends StoredSample {
  yara: ActiveYara;
  /** Values that are in the report whatever they look like, with the lists that hold them. */
  listed: Map<string, string[]>;
}

export interface Analysed {
  /** Every value that was met, with those that the report leaves out as noise or for its size. */
  candidates: string[];
  hasMoreCandidates: boolean;
}

const read = async ({ path, name }: StoredSample): Promise<SampleFile> => ({
  name,
  bytes: await readFile(path),
});

let compiled: { key: string; scanner: YaraScanner } | undefined;

/** A folder of samples, or a rescan, compiles the rules once. */
function scannerOf({ version, rules }: ActiveYara): YaraScanner {
  const key = [version, ...rules.map(({ id }) => id)].join();
  if (compiled?.key === key) return compiled.scanner;
  compiled?.scanner.close();
  compiled = undefined;
  return (compiled = { key, scanner: new YaraScanner(rules) }).scanner;
}

/** Keeps all that bears on the verdict. */
function abridged(file: FileReport): FileReport {
  const text = 'Left out, as the report of this sample is too long. Analyse this file by itself.';
  return {
    ...file,
    details: [{ id: 'abridged', title: 'Details', text }],
    values: file.values.filter(({ listedBy }) => listedBy.length > 0),
  };
}

/** Hands over each file's report as it is done, so that those outlive a worker that is stopped. */
export const analyseStoredSample = defineLimitedTask<SampleToAnalyse, Analysed, FileReport>(
  'analyse-sample',
  async (sample, update) => {
    const candidates = new Set<string>();
    let length = 0;
    let sending = Promise.resolve();
    let fault: unknown;
    function scan(bytes: Buffer, name: string): YaraMatch[] {
      try {
        if (fault) throw fault;
        return scannerOf(sample.yara).scan(bytes, name);
      } catch (error) {
        throw (fault = error);
      }
    }
    await analyseSample(await read(sample), {
      password: sample.password,
      yara: sample.yara.rules.length > 0 ? { scan } : undefined,
      listedBy(value) {
        if (candidates.size < MAX_CANDIDATES) candidates.add(value);
        return sample.listed.get(value) ?? [];
      },
      onReport(file) {
        length += JSON.stringify(file).length;
        const kept = length > MAX_REPORT_LENGTH && file.index > 0 ? abridged(file) : file;
        sending = sending.then(() => update(kept));
      },
    });
    await sending;
    // The engine may be left broken, and failing ends this worker before another sample meets it.
    if (fault) throw fault;
    return { candidates: [...candidates], hasMoreCandidates: candidates.size === MAX_CANDIDATES };
  },
);

type FileInSample = StoredSample & { index: number };

async function bytesOf({ index, ...sample }: FileInSample): Promise<Buffer> {
  const file = await fileOfSample(await read(sample), index, { password: sample.password });
  if (!file) throw new Error(`The sample has no file ${index}.`);
  return file.bytes;
}

export const readPackedBytes = defineLimitedTask(
  'read-packed-bytes',
  async ({ offset, length, ...file }: FileInSample & { offset: number; length: number }) => {
    const bytes = await bytesOf(file);
    return {
      offset,
      size: bytes.length,
      base64: bytes.subarray(offset, offset + length).toString('base64'),
    };
  },
);

export const readStrings = defineLimitedTask(
  'read-strings',
  async ({ contains, limit, ...file }: FileInSample & { contains?: string; limit: number }) =>
    stringsOf(await bytesOf(file), { contains, limit }),
);

export const writeLockedSample = defineLimitedTask(
  'write-locked-sample',
  async ({ to, ...sample }: StoredSample & { to: string }) =>
    writeFile(to, await lockedZip(await read(sample), ARCHIVE_PASSWORD), { mode: 0o600 }),
);
