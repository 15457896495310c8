import { z } from 'zod';
import type { Recognition, Sample } from '../../readers/reader';
import { DamagedFile, type ReadReport } from '../../text/read-report';
import { readJsonDocument, withoutWrapping } from '../json-document';
import type { IntelReader, IntelRecord } from '../records';

const ZONELESS_OR_UTC = /^(\d{4}-\d\d-\d\d)(?:[ T](\d\d:\d\d:\d\d(?:\.\d+)?))?(?: UTC)?$/;
const WITH_ZONE = /^\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[+-]\d\d:\d\d)$/;

/** A time as the services write it. One that names no zone is in UTC. */
export const serviceTime = z.string().transform((written, context) => {
  const [, day, time = '00:00:00'] = ZONELESS_OR_UTC.exec(written) ?? [];
  const instant = Date.parse(day ? `${day}T${time}Z` : WITH_ZONE.test(written) ? written : '');
  if (!Number.isNaN(instant)) return new Date(instant).toISOString();
  context.addIssue('is not a time');
  return z.NEVER;
});

/** A field whose absence, or odd value, is no reason to lose its row. */
export function lenient<S extends z.ZodType>(schema: S): z.ZodCatch<z.ZodOptional<S>> {
  return schema.optional().catch(undefined);
}

export const someText = lenient(z.string().trim().min(1));

export interface ServiceReply<Row extends z.ZodType> extends Pick<IntelReader, 'id' | 'title'> {
  /** Keys that only this service's JSON has together. */
  keys: string[];
  /** Throws a `DamagedFile` for a reply that reports an error. */
  rowsIn(reply: unknown): unknown;
  row: Row;
  recordsOf(row: z.output<Row>): IntelRecord[];
}

function recogniseByKeys(keys: string[], { lines }: Sample): Recognition {
  const start = withoutWrapping(lines.join('\n'));
  const isJsonLines = lines.slice(0, 2).filter((line) => /^\{.*\}\s*$/.test(line)).length > 1;
  const hasKeys = keys.every((key) => new RegExp(`"${key}"\\s*:`).test(start));
  return /^\s*[[{]/.test(start) && hasKeys && !isJsonLines ? 'certain' : 'no';
}

export function readRows<Row extends z.ZodType>(
  service: ServiceReply<Row>,
  rows: unknown,
  report: ReadReport,
): IntelRecord[] {
  if (!Array.isArray(rows)) throw new DamagedFile(`This is not a list from ${service.title}.`);
  return rows.flatMap((row, index) => {
    const { data, error } = service.row.safeParse(row);
    if (!error) return service.recordsOf(data);
    const field = error.issues[0]?.path.join('.');
    report.skip(index + 1, `its "${field}" is missing or wrong`, 'Entry');
    return [];
  });
}

/** Reads a service's JSON reply, as it was fetched or as someone saved it. */
export function replyReader<Row extends z.ZodType>(service: ServiceReply<Row>): IntelReader {
  return {
    id: service.id,
    title: service.title,
    recognise: (sample) => recogniseByKeys(service.keys, sample),
    async *read(source, { report }) {
      yield readRows(service, service.rowsIn(await readJsonDocument(source)), report);
    },
  };
}
