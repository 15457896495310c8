import { parse } from 'csv-parse/sync';
import { z } from 'zod';
import { DamagedFile } from '../../text/read-report';
import { wholeText } from '../../text/whole-text';
import type { IntelReader } from '../records';
import { entryId, indicator, rowsUnder, tagList, tagsOf } from './abuse-ch';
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
    const rows = text.replace(/^(?:"?#.*|[ \t,"]*|sep=,)$/gm, '');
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
