import { KnownGood, normalIndicator } from '../indicators';
import { bestFormats, sampleOf } from '../readers/detection';
import { EVENT_READERS } from '../readers/event-readers';
import { ReadReport } from '../text/read-report';
import { INTEL_READERS } from './intel-readers';
import type { Claim, Entity, IntelRecord, Relation } from './records';

interface Reading {
  records: IntelRecord[];
  claims: Claim[];
  values: string[];
  entities: Entity[];
  relations: Relation[];
  skipped: number;
  warnings: string[];
}

function bytesOf(file: unknown): Buffer {
  if (Buffer.isBuffer(file)) return file;
  return Buffer.from(typeof file === 'string' ? file : JSON.stringify(file));
}

/** The ids of the formats that fit best, logs' among them. */
export async function formatsOf(file: unknown, name = 'file'): Promise<string[]> {
  const sample = await sampleOf(name, bytesOf(file));
  return bestFormats([...EVENT_READERS, ...INTEL_READERS], sample).map(({ id }) => id);
}

/** Reads text, bytes or a value as JSON, in the format that is named or else detected. */
export async function readIntel(file: unknown, as?: string): Promise<Reading> {
  const format = as ?? (await formatsOf(file)).join(' or ');
  const reader = INTEL_READERS.find(({ id }) => id === format);
  if (!reader) throw new Error(`Detected as "${format}"`);
  const report = new ReadReport();
  const blocks: IntelRecord[][] = [];
  for await (const block of reader.read([bytesOf(file)], { report, zone: 'UTC', now: new Date(0) }))
    blocks.push(block);
  const records = blocks.flat();
  const claims = records.filter((record) => record.kind === 'claim');
  return {
    records,
    claims,
    values: claims.map(({ value }) => value),
    entities: records.filter((record) => record.kind === 'entity'),
    relations: records.filter((record) => record.kind === 'relation'),
    skipped: report.skipped,
    warnings: report.warnings(),
  };
}

/** Those of the values that a warning list holds. */
export async function flaggedBy(file: unknown, values: string[]): Promise<string[]> {
  const known = new KnownGood();
  for (const list of (await readIntel(file)).records)
    if (list.kind === 'warning-list') known.add(list.name, list);
  return values.filter((written) => {
    const value = normalIndicator(written);
    return value && known.listOf(value);
  });
}
