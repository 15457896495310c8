import { createReadStream } from 'node:fs';
import { formatCount } from '@parapet/core';
import {
  DamagedFile,
  INTEL_READERS,
  ReadReport,
  topicsOf,
  type Claim,
  type IntelRecord,
} from '@parapet/engines';
import { inChunks } from '../../../platform/database/chunks';
import { defineTask } from '../../../platform/workers/task';
import type { OtherRecord } from './sinks';

const MAX_CLAIMS = 2_000_000;
const MAX_OTHER_RECORDS = 300_000;
const RECORDS_A_WRITE = 500;

export interface IntelFile {
  path: string;
  /** The id of one of `INTEL_READERS`. */
  format: string;
}

export interface IntelFiles {
  /** Of the file or the source; words in it such as "phishing" become tags. */
  name: string;
  files: IntelFile[];
  zone: string;
  /** ISO 8601. */
  now: string;
}

export interface IntelChunk {
  /** All of the claims on a value are in one chunk. */
  claims: Claim[];
  others: OtherRecord[];
  /** From 0 to 1. */
  done: number;
}

export interface ReadSummary {
  skipped: number;
  warnings: string[];
}

// PostgreSQL stores neither a NUL nor half of a surrogate pair.
const UNSTORABLE = /[\0\p{Cs}]/gu;

function storable<T>(value: T): T {
  if (typeof value === 'string') return value.replace(UNSTORABLE, '\uFFFD') as T;
  if (typeof value === 'object' && value !== null)
    for (const key in value) value[key] = storable(value[key]);
  return value;
}

async function readAll(
  { files, zone, now }: IntelFiles,
  report: ReadReport,
): Promise<{ claims: Claim[]; others: OtherRecord[] }> {
  const [claims, others]: [Claim[], OtherRecord[]] = [[], []];
  const keep = (record: IntelRecord): number =>
    record.kind === 'claim' ? claims.push(record) : others.push(record);
  for (const { path, format } of files) {
    const reader = INTEL_READERS.find(({ id }) => id === format);
    if (!reader) throw new Error(`No reader is called "${format}".`);
    for await (const block of reader.read(createReadStream(path), {
      report,
      zone,
      now: new Date(now),
    })) {
      for (const record of block) keep(storable(record));
      if (claims.length > MAX_CLAIMS || others.length > MAX_OTHER_RECORDS) {
        const limits = `${formatCount(MAX_CLAIMS)} values and ${formatCount(MAX_OTHER_RECORDS)} other records`;
        throw new DamagedFile(`One load may hold at most ${limits}. Split it into several.`);
      }
    }
  }
  return { claims, others };
}

function withTopics(claim: Claim, topics: string[]): Claim {
  const tags = [...new Set([...(claim.tags ?? []), ...topics])];
  // Only what the list says tells a JA3 fingerprint from the MD5 of a file.
  const type = claim.type === 'md5' && tags.includes('ja3') ? 'ja3' : claim.type;
  return { ...claim, type, tags };
}

export const readIntel = defineTask<IntelFiles, ReadSummary, IntelChunk>(
  'read-intel',
  async (input, send) => {
    const report = new ReadReport();
    const { claims, others } = await readAll(input, report);
    for (const chunk of inChunks(others, RECORDS_A_WRITE))
      await send({ claims: [], others: chunk, done: 0 });

    // In order, each write touches a few pages of the index in place of one for every row.
    claims.sort((a, b) => (a.value < b.value ? -1 : Number(a.value > b.value)));
    const topics = topicsOf(input.name);
    for (let from = 0; from < claims.length;) {
      let to = Math.min(from + RECORDS_A_WRITE, claims.length);
      while (to < claims.length && claims[to]?.value === claims[to - 1]?.value) to += 1;
      await send({
        claims: claims.slice(from, to).map((claim) => withTopics(claim, topics)),
        others: [],
        done: to / claims.length,
      });
      from = to;
    }
    return { skipped: report.skipped, warnings: report.warnings() };
  },
);
