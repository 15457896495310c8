import { MAX_SITES_AT_ONCE, monitorTypeOf } from '@parapet/core';
import { parse, type Info } from 'csv-parse/sync';
import { DamagedFile } from '../text/read-report';
import { asLine, isOff, isOn, secondsIn, withinLimit } from './loose';
import { SiteDraft } from './site-draft';
import type { SiteEntry, SiteFile } from './site-file';

const SEPARATORS = ['\t', ';', ',', '|'];
const SAMPLED_ROWS = 50;
const WITH_SCHEME = /^[a-z]+:\/\/\S+$/i;
const BARE_HOST = /^(([\p{L}\d-]+\.)+\p{L}[\p{L}\d-]+|\d+(\.\d+){3})(:\d+)?(\/\S*)?$/u;

/** By a heading's letters, without what it has in brackets. */
const HEADINGS = {
  url: /^((web)?site|monitor)?(urls?|uri|address|link|host(name)?|domain|target|endpoint)$/,
  name: /^((display|friendly|(web)?site|monitor)?name|title|label)$/,
  site: /^(web)?sites?$/,
  interval: /^(check)?interval(s|seconds)?$/,
  threshold: /^(uptime)?threshold$/,
  tags: /^(tags?|groups?)$/,
  description: /^(description|notes?|comments?)$/,
  keyword: /^keyword$/,
  enabled: /^((monitoring)?enabled|active)$/,
};
type Column = keyof typeof HEADINGS;
type Row = { record: string[]; info: Info };

function columnOf(heading: string): Column | undefined {
  const letters = heading.toLowerCase().replace(/\([^()]*\)|[\s_%-]/g, '');
  return (Object.keys(HEADINGS) as Column[]).find((column) => HEADINGS[column].test(letters));
}

const isAddress = (cell: string): boolean =>
  cell.length <= 4096 && (WITH_SCHEME.test(cell) || BARE_HOST.test(cell));

const isHeader = ({ record }: Row): boolean =>
  record.some((cell) => ['url', 'site'].includes(columnOf(cell) ?? '')) && !record.some(isAddress);

function rowsOf(text: string, delimiter: string, to: number): Row[] {
  const rows = parse(text, {
    delimiter,
    to,
    info: true,
    comment: '#',
    comment_no_infix: true,
    relax_column_count: true,
    relax_quotes: true,
    skip_records_with_empty_values: true,
    ltrim: true,
  }) as unknown as Row[];
  return rows.map((row) => ({ ...row, record: row.record.map((cell) => cell.trim()) }));
}

/** A plain list's addresses may hold commas and semicolons, so most rows must show a separator. */
function separatorOf(text: string): string {
  const lines = text.split('\n', 1000).filter((line) => /^\s*[^#\s]/.test(line));
  const isPlain = lines.every((line) => !/^https?:\/\/[^\s?,;|]*$/i.test(line.trim()));
  const scores = SEPARATORS.map((separator) => {
    try {
      const rows = rowsOf(text, separator, SAMPLED_ROWS).filter(({ record }) => record.length > 1);
      if (rows.some(isHeader)) return Infinity;
      const inQuery = (cell = ''): boolean => separator !== '\t' && cell.includes('?');
      const split = rows.filter(({ record }) => record.some(isAddress) && !inQuery(record[0]));
      return split.length * (isPlain ? 4 : 2) > Math.min(lines.length, SAMPLED_ROWS)
        ? split.length
        : 0;
    } catch {
      return 0;
    }
  });
  return SEPARATORS[scores.indexOf(Math.max(...scores))] ?? '\t';
}

/** With no header: the address wherever it is, and the first other text as the name. */
function guessCells(record: string[]): Partial<Record<Column, string>> {
  const cells =
    record.length === 1
      ? (record[0] ?? '')
          .replace(/\s#.*/, '')
          .trim()
          .split(/(?<=^\S+:\/\/\S+)\s+/)
      : record;
  const at = [
    cells.findIndex((cell) => WITH_SCHEME.test(cell)),
    cells.findIndex(isAddress),
    0,
  ].find((index) => index >= 0);
  const name = cells.find(
    (cell, index) => index !== at && /\p{L}/u.test(cell) && !WITH_SCHEME.test(cell),
  );
  return { url: cells[at ?? 0], name };
}

function siteOf(cells: Partial<Record<Column, string>>, line: number): SiteEntry {
  const { url: given = '', name, interval, threshold, tags = '', enabled } = cells;
  const url = isAddress(given) && !WITH_SCHEME.test(given) ? `https://${given}` : given;
  const address = URL.canParse(url) && WITH_SCHEME.test(url) ? new URL(url) : null;
  const ownName = asLine(address?.host && address.host + address.pathname.replace(/\/$/, ''), 200);
  const draft = new SiteDraft(name, ownName || `Line ${line}`);
  draft.address(url);
  draft.set({ type: monitorTypeOf(url) });
  if (url !== given) draft.note('No scheme was given, so https is used');
  if (interval)
    draft.fit(
      'checkInterval',
      /^\d+([.,]00?)?$/.test(interval) ? Number.parseInt(interval) : secondsIn(interval),
    );
  if (threshold)
    draft.set({ uptimeThreshold: Number(threshold.replace(',', '.').replace('%', '')) });
  if (enabled) draft.set({ monitoringEnabled: !isOff(enabled) });
  if (enabled && !isOn(enabled) && !isOff(enabled)) draft.refuse('Enabled must be yes or no');
  for (const field of ['description', 'keyword'] as const)
    if (cells[field]) draft.set({ [field]: cells[field] });
  for (const tag of tags.split(/[,;|]/)) draft.tag(tag);
  return { ...draft.finish(), line, unnamed: !name };
}

/** A CSV as spreadsheets save it, or one address a line. */
export function readAddressList(whole: string): SiteFile {
  const [, declared] = /^"?sep=(.)"?\n/i.exec(whole) ?? [];
  const text = declared ? whole.replace(/.*/, '') : whole;
  let rows: Row[];
  try {
    rows = rowsOf(text, declared ?? separatorOf(text), MAX_SITES_AT_ONCE + SAMPLED_ROWS);
  } catch {
    throw new DamagedFile('It cannot be read as CSV: a quote is opened and never closed');
  }
  const headerAt = rows.slice(0, SAMPLED_ROWS).findIndex(isHeader);
  const headings = rows[headerAt]?.record ?? [];
  const found = headings.map(columnOf);
  const columns = found.map((one) =>
    one !== 'site' ? one : found.includes('url') ? 'name' : 'url',
  );
  const body = rows.filter(
    (row, at) =>
      (at > headerAt && !isHeader(row)) || row.record.some((cell) => WITH_SCHEME.test(cell)),
  );
  const sites = withinLimit(body).map(({ record, info }) => {
    if (headerAt < 0) return siteOf(guessCells(record), info.lines);
    const cells = columns.map((column, at) => [column, record[at]]).reverse();
    return siteOf(Object.fromEntries(cells), info.lines);
  });
  if (
    headerAt < 0 &&
    (/^\s*([{<]|\[\s*[{"])/.test(text) || !sites.some(({ settings }) => settings))
  )
    throw new DamagedFile(
      "No websites were found. It must be Uptime Kuma's backup or database, Gatus's or Parapet's YAML, a CSV with a url column, or one address a line",
    );
  const unread = headings.filter(
    (heading, at) => heading && (!columns[at] || columns.indexOf(columns[at]) < at),
  );
  const warnings = unread.map((heading) => `The column "${asLine(heading, 60)}" was not read`);
  const hasMore = ({ record }: Row): boolean =>
    record.filter(Boolean).length > (guessCells(record).name ? 2 : 1);
  if (headerAt < 0 && rows.some(hasMore))
    warnings.push('With no header row, only the address and the name were read');
  return { format: 'list', sites, windows: [], channels: [], warnings };
}
