import { parse } from 'csv-parse/sync';
import { z } from 'zod';
import { normalIndicator } from '../../indicators/normal-form';
import { topicsOf } from '../../indicators/topics';
import { DamagedFile } from '../../text/read-report';
import { wholeText } from '../../text/whole-text';
import type { IntelReader } from '../records';
import {
  lenient,
  readRows,
  replyReader,
  serviceTime,
  someText,
  type ServiceReply,
} from './reply-reader';

const MAX_EXPORT_BYTES = 200_000_000;
const URLHAUS_HEADER = /^"?#\s*(id,dateadded,url,url_status,[\w,]+)/m;

const indicator = z.string().transform((written, context) => {
  const value = normalIndicator(written);
  if (!value) context.addIssue('is not an indicator');
  return value ?? z.NEVER;
});
const entryId = z.union([z.string(), z.number()]).transform(String);
const tagList = lenient(z.union([z.array(z.string()), z.string().transform((s) => s.split(','))]));
const statusSchema = z.looseObject({ query_status: someText, error: someText });

const tagsOf = (...tags: (string | undefined)[]): string[] =>
  tags.flatMap((tag) => (tag && tag !== 'None' ? [tag] : []));

/** These services report most errors with status 200. */
function rowsUnder(key: string): (reply: unknown) => unknown {
  return (reply) => {
    const { data } = statusSchema.safeParse(reply);
    const status = data?.query_status ?? data?.error;
    if (status === undefined || status === 'ok') return data?.[key];
    if (/^no_results?$/.test(status)) return [];
    throw new DamagedFile(`The service answered "${status.slice(0, 100)}" in place of a list.`);
  };
}

export const threatFoxReader = replyReader({
  id: 'threatfox',
  title: 'ThreatFox',
  keys: ['query_status', 'ioc_type'],
  rowsIn: rowsUnder('data'),
  row: z.object({
    id: entryId,
    ioc: indicator,
    threat_type: someText,
    threat_type_desc: someText,
    malware_printable: someText,
    confidence_level: lenient(z.number().min(0).max(100)),
    first_seen: lenient(serviceTime),
    last_seen: lenient(serviceTime),
    reference: someText,
    tags: tagList,
  }),
  recordsOf: ({ confidence_level: percent, malware_printable: malware, tags = [], ...row }) => [
    {
      kind: 'claim',
      ...row.ioc,
      ref: row.id,
      note: [malware, row.threat_type_desc].filter(Boolean).join(': '),
      link: row.reference,
      tags: tagsOf(...topicsOf(tags.join(' ')), 'malware', malware, row.threat_type, ...tags),
      confidence: percent === undefined ? undefined : percent / 100,
      firstSeen: row.first_seen,
      lastSeen: row.last_seen,
    },
  ],
});

const urlhausRow = z.object({
  id: entryId,
  url: indicator,
  url_status: someText,
  date_added: lenient(serviceTime),
  last_online: lenient(serviceTime),
  threat: someText,
  tags: tagList,
  urlhaus_reference: someText,
});

const urlhaus: ServiceReply<typeof urlhausRow> = {
  id: 'urlhaus',
  title: 'URLhaus',
  keys: ['query_status', 'urlhaus_reference'],
  rowsIn: rowsUnder('urls'),
  row: urlhausRow,
  recordsOf: (row) => [
    {
      kind: 'claim',
      ...row.url,
      ref: row.id,
      note: `Distributes malware${row.url_status ? `; last known to be ${row.url_status}` : ''}`,
      link: row.urlhaus_reference,
      tags: tagsOf('malware', row.threat, ...(row.tags ?? [])),
      firstSeen: row.date_added,
      lastSeen: row.last_online,
    },
  ],
};
const urlhausJson = replyReader(urlhaus);

const NAMES_IN_JSON: Record<string, string> = {
  dateadded: 'date_added',
  urlhaus_link: 'urlhaus_reference',
};

function exportedRows(text: string): unknown {
  const header = URLHAUS_HEADER.exec(text)?.[1];
  if (!header) throw new DamagedFile('This is not a list from URLhaus.');
  const columns = header.split(',').map((name) => NAMES_IN_JSON[name] ?? name);
  try {
    const rows = text.replace(/^"?#.*$/gm, '');
    return parse(rows, { columns, skip_empty_lines: true, relax_quotes: true });
  } catch {
    throw new DamagedFile('The export from URLhaus is cut short, or has a damaged row.');
  }
}

/** The API's JSON, or the CSV export. */
export const urlhausReader: IntelReader = {
  ...urlhausJson,
  recognise: (sample) =>
    URLHAUS_HEADER.test(sample.lines.join('\n')) ? 'certain' : urlhausJson.recognise(sample),
  async *read(source, context) {
    const text = await wholeText(source, MAX_EXPORT_BYTES);
    if (/^\s*\{/.test(text)) yield* urlhausJson.read([Buffer.from(text)], context);
    else yield readRows(urlhaus, exportedRows(text), context.report);
  },
};

export const feodoReader = replyReader({
  id: 'feodo',
  title: 'Feodo Tracker',
  keys: ['ip_address', 'last_online', 'malware'],
  rowsIn: (reply) => (Array.isArray(reply) ? reply : rowsUnder('data')(reply)),
  row: z.object({
    ip_address: indicator,
    port: lenient(z.int()),
    status: someText,
    country: lenient(z.string().regex(/^[A-Z]{2}$/)),
    first_seen: lenient(serviceTime),
    last_online: lenient(serviceTime),
    malware: someText,
  }),
  recordsOf: ({ port, malware, status, ...row }) => [
    {
      kind: 'claim',
      ...row.ip_address,
      ref: port?.toString(),
      note: `${malware ?? 'Botnet'} command server${port ? ` on port ${port}` : ''}${status ? `; last known to be ${status}` : ''}`,
      tags: tagsOf('malware', malware),
      country: row.country,
      firstSeen: row.first_seen,
      lastSeen: row.last_online,
    },
  ],
});
