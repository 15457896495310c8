import { stripVTControlCharacters } from 'node:util';
import { excerpt } from '../text/read-report';
import { networksOfRange } from './address-range';
import { blockedBy } from './blocker-rule';
import { normalIndicator, refang, type TypedValue } from './normal-form';
import { MAX_URL_BYTES } from './url';

export type ListLine =
  | { kind: 'blank' }
  | { kind: 'comment'; text: string }
  | { kind: 'values'; values: TypedValue[]; note: string }
  | { kind: 'unreadable'; reason: string };

export const MAX_LINE_LENGTH = 100_000;
const MAX_UNMARKED_NOTE_WORDS = 6;

const BARE_VALUE = /^\w[\w.:/-]*$/;
const COMMENT = /^"?(?:#|!|\/\/|--|;(?!;*$))/;
const TRAILING_COMMENT = /\s(?:#|;|\/\/)|#(?<=^[^/#]{1,256}(?:\/\d{1,3})?#)/;
const BULLET = /^[-*•]\s+/;
// Quoted, or a URL, which may hold separators, or bare.
const CELL = /["“`]([^"“”`]*)["”`]|['‘]([^'‘’]*)['’]|([\w*]{2,16}:\/\/[^\s"]*[^\s",;|]|[^\s,;|]+)/g;
// Peer-to-peer block lists put a name and a colon first.
const RANGE =
  /^(?:([^:]{1,100}):(?=\d+\.))?"?([\da-f.:]{3,45}(?: ?[-–] ?| to )[\da-f.:]{3,45})"?(?:[\s,;]+([^]{0,100}))?$/i;
const SINKHOLES = new Set(['0.0.0.0', '127.0.0.1', '255.255.255.255', '::', '::1']);
const LOCAL_NAME = /^(?:localhost(?:\..+)?|local|broadcasthost|ip6-\w+|0\.0\.0\.0)$/i;
const LOG_LIKE = /\d:\d\d:\d\d|\b\d{10}|\b(?:GET|POST|HEAD|PUT)\b|^(?:- -|\/\S)/;
const NAME_OR_FILE = /^[\w-]+\.(?:zip|mov)$/i;

function unreadable(reason: string): ListLine {
  return { kind: 'unreadable', reason };
}

export function mayBeFile(text: string): boolean {
  return NAME_OR_FILE.test(text);
}

/** Completes "Line 7 was skipped: ...". */
export function notAnIndicator(text: string): string {
  if (mayBeFile(text))
    return `"${excerpt(text)}" may be a file; if it is a domain, write "${excerpt(text.replace('.', '[.]'))}"`;
  if (text.includes('://') && Buffer.byteLength(text) >= MAX_URL_BYTES)
    return `its URL is longer than the limit of ${MAX_URL_BYTES} bytes`;
  return `"${excerpt(text)}" is not an address, network, domain, URL, hash or wallet`;
}

export function isComment(line: string): boolean {
  return COMMENT.test(line.trimStart());
}

function cellsOf(text: string, inTable: boolean): string[] {
  const spaced = inTable && !text.includes('"') ? text.replaceAll(',', ', ') : text;
  return Array.from(spaced.matchAll(CELL), ([, quoted, singleQuoted, bare]) =>
    (quoted ?? singleQuoted ?? bare ?? '').trim(),
  )
    .flatMap((cell) => (cell.includes('://') ? cell : cell.split(/ *, */)))
    .filter((cell) => cell !== '');
}

function family({ type }: TypedValue): string {
  if (type === 'ipv4' || type === 'ipv6' || type === 'cidr') return 'address';
  return type === 'md5' || type === 'sha1' || type === 'sha256' ? 'digest' : type;
}

/** In a hosts file the names are the indicators, and the address only swallows their traffic. */
function hostsEntry(names: string[], note: string): ListLine {
  const values: TypedValue[] = [];
  for (const name of names.filter((candidate) => !LOCAL_NAME.test(candidate))) {
    const value = normalIndicator(name);
    if (!value) return unreadable(notAnIndicator(name));
    values.push(value);
  }
  return values.length > 0 ? { kind: 'values', values, note } : { kind: 'blank' };
}

/** A JSON array on one line. */
function arrayEntry(text: string): ListLine {
  const values: TypedValue[] = [];
  for (const cell of cellsOf(text.slice(1, -1), false)) {
    const value = normalIndicator(cell);
    if (!value) return unreadable(notAnIndicator(cell));
    values.push(value);
  }
  return { kind: 'values', values, note: '' };
}

function readCells(written: string, comment: string, inTable: boolean): ListLine {
  const plain = refang(written);
  const [, label = '', span = '', after = ''] = RANGE.exec(plain) ?? [];
  const range = networksOfRange(span);
  if (range) return { kind: 'values', values: range, note: `${label} ${after} ${comment}`.trim() };

  const [first = '', ...rest] = cellsOf(plain, inTable);
  if (rest.length > 0 && (SINKHOLES.has(first) || LOCAL_NAME.test(rest[0] ?? ''))) {
    return hostsEntry(rest, comment);
  }
  if (mayBeFile(first) && written.includes(first)) return unreadable(notAnIndicator(first));
  const value = normalIndicator(first);
  if (!value) return unreadable(notAnIndicator(written));

  // Values of one kind are a row of indicators. Anything else, say a reporter's domain, is a note.
  const values = [value];
  for (const cell of rest) {
    const next = normalIndicator(cell);
    if (!next || family(next) !== family(value)) break;
    // A second link that its author did not defang is where the first was reported.
    if (next.type === 'url' && written.includes(cell)) break;
    values.push(next);
  }
  const remark = rest.slice(values.length - 1).join(' ');
  const isSentence = !inTable && remark.split(' ').length > MAX_UNMARKED_NOTE_WORDS;
  if (isSentence || LOG_LIKE.test(remark)) {
    return unreadable('it holds more than a value and a short note; a comment starts with #');
  }
  if (/^(?:-|to) /.test(remark) && normalIndicator(rest[1] ?? ''))
    return unreadable('it is no range from a lower address to a higher one');
  return { kind: 'values', values, note: `${remark.replace(/^- /, '')} ${comment.trim()}`.trim() };
}

/** Whether a line shows the list to have columns, so that a comma after a URL is no part of it. */
export function hasColumns(line: string): boolean {
  return /^(?!\[")[^,:#;!]+,[\w"]/.test(line);
}

export function readListLine(line: string, inTable: boolean): ListLine {
  if (line.length > MAX_LINE_LENGTH) return unreadable('it is too long for a list');
  const bare = BARE_VALUE.test(line) && !NAME_OR_FILE.test(line) && normalIndicator(line);
  if (bare) return { kind: 'values', values: [bare], note: '' };

  const text = stripVTControlCharacters(line).replaceAll('\0', '').trim();
  if (COMMENT.test(text)) return { kind: 'comment', text: text.replace(/^[\s"#!/;-]+/, '') };
  // Rulers, empty spreadsheet rows and the brackets of an array.
  if (!/[\p{L}\d]/u.test(text)) return { kind: 'blank' };

  if (/^\[ ?".*" ?\]$/.test(text)) return arrayEntry(text);

  const blocked = blockedBy(text);
  if (blocked === null) return { kind: 'blank' };
  if (blocked) return hostsEntry([blocked], '');

  const unmarked = text.replace(BULLET, '');
  if (unmarked.startsWith('|')) return unreadable('it is a row of a table in a document');
  const marker = TRAILING_COMMENT.exec(unmarked);
  if (!marker) return readCells(unmarked, '', inTable);
  const comment = unmarked.slice(marker.index + marker[0].length);
  return readCells(unmarked.slice(0, marker.index), comment, inTable);
}
