import { createReadStream } from 'node:fs';
import { formatCount } from '@parapet/core';
import {
  DamagedFile,
  indicatorListReader,
  ReadReport,
  topicsOf,
  type ListEntry,
} from '@parapet/engines';
import { inChunks } from '../../platform/database/chunks';
import { defineTask } from '../../platform/workers/task';

const MAX_LIST_VALUES = 2_000_000;
const ENTRIES_A_WRITE = 500;

export interface ListFile {
  name: string;
  path: string;
}

export interface ListChunk {
  entries: ListEntry[];
  /** How many values the whole list has. */
  total: number;
}

export interface ListSummary {
  skipped: number;
  warnings: string[];
}

async function readEntries(path: string, report: ReadReport): Promise<ListEntry[]> {
  const entries: ListEntry[] = [];
  const context = { report, zone: 'UTC', now: new Date() };
  for await (const block of indicatorListReader.read(createReadStream(path), context)) {
    for (const entry of block) entries.push(entry);
    if (entries.length > MAX_LIST_VALUES) {
      const limit = formatCount(MAX_LIST_VALUES);
      throw new DamagedFile(`A list may hold at most ${limit} values. Split it into several.`);
    }
  }
  if (entries.length > 0) return entries;
  const [cause = ''] = report.warnings().filter((warning) => warning.includes('skipped'));
  throw new DamagedFile(`The file holds no indicator. ${cause}`.trim());
}

function withTopicsOfName(entry: ListEntry, name: string): ListEntry {
  const topics = [...new Set([...entry.topics, ...topicsOf(name)])];
  // Only what the list says tells a JA3 fingerprint from the MD5 of a file.
  const type = entry.type === 'md5' && topics.includes('ja3') ? 'ja3' : entry.type;
  return { ...entry, type, topics };
}

export const readList = defineTask<ListFile, ListSummary, ListChunk>(
  'read-indicator-list',
  async ({ name, path }, send) => {
    const report = new ReadReport();
    const entries = await readEntries(path, report);
    // In order, each write touches a few pages of the index in place of one for every row.
    entries.sort((a, b) => (a.value < b.value ? -1 : 1));
    for (const chunk of inChunks(entries, ENTRIES_A_WRITE)) {
      const named = chunk.map((entry) => withTopicsOfName(entry, name));
      await send({ entries: named, total: entries.length });
    }
    return { skipped: report.skipped, warnings: report.warnings() };
  },
);
