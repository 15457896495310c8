import { ago, quantity, text } from '@parapet/api-client';
import { stripVTControlCharacters } from 'node:util';
import { afterEach, expect, it, vi } from 'vitest';
import { Output } from './output';

const COLUMNS = [
  { title: 'Name', cell: (row) => text(row.name), priority: 'main' },
  { title: 'Count', cell: (row) => quantity(row.count) },
  { title: 'Seen', cell: (row) => ago(row.seen) },
];
const seen = new Date().toISOString();
const ROWS = [{ name: 'a\tb\x1b]0;title\x07', count: 1200, seen }];

function print({ isTTY = false, ...format }, answer = (output) => output.table(COLUMNS, ROWS)) {
  let printed = '';
  const out = { isTTY, columns: 80, write: (chunk) => (printed += chunk) };
  const output = new Output(format, out, { ...out, write() {} });
  answer(output);
  output.done('Done');
  return printed;
}

afterEach(() => vi.unstubAllEnvs());

it('lays out a table for people on a terminal', () => {
  expect(stripVTControlCharacters(print({ isTTY: true })).split('\n')).toEqual([
    'NAME                  COUNT  SEEN',
    'a\\tb\\x1b]0;title\\x07  1,200  Just now',
    '',
  ]);
});

it('gives a pipe exact values, one row to a line, with no heading', () => {
  expect(print({ isTTY: false })).toBe(`a\\tb\\x1b]0;title\\x07\t1200\t${seen}\n`);
});

it('prints nothing but the data as JSON', () => {
  expect(JSON.parse(print({ isTTY: true, json: true }))).toEqual(ROWS);
});

it('prints CSV with a heading, in which no cell is a formula', () => {
  const rows = [{ name: '=1+1,"x"', count: 2, seen: null }];
  expect(print({ csv: true }, (output) => output.table(COLUMNS, rows))).toBe(
    '\ufeff"Name","Count","Seen"\r\n"\'=1+1,""x""","2",""\r\n',
  );
  expect(print({ csv: true }, (output) => output.table(COLUMNS, []))).toBe(
    '\ufeff"Name","Count","Seen"\r\n',
  );
});

const RECORD = {
  id: 'a',
  owner: { name: 'Ada' },
  tags: [{ key: 'x' }, { key: 'y' }],
  'host.ip': null,
};
const showRecord = (output) => output.details(RECORD, { title: 'A', fields: {} });

it('prints one record as one row of CSV', () => {
  const [heading, row] = print({ csv: true }, showRecord).split('\r\n');
  expect(heading).toBe('\ufeff"id","owner","tags","host.ip"');
  expect(row).toContain('"a","{""name"":""Ada""}",');
});

it('takes the same fields in every form, nested or with dots of their own', () => {
  const fields = ['owner.name', 'host.ip', 'tags.key'];
  expect(print({ fields }, showRecord)).toBe('Ada\t\tx, y\n');
  expect(print({ fields, csv: true }, showRecord)).toContain('"tags.key"\r\n"Ada","","x, y"');
  expect(JSON.parse(print({ fields, json: true }, showRecord))).toEqual({
    'owner.name': 'Ada',
    'host.ip': null,
    'tags.key': ['x', 'y'],
  });
});

it('takes a heading as a field, and keeps what wraps a list', () => {
  const columns = [{ title: 'How many', cell: (row) => quantity(row.count) }];
  const answer = (output) => output.table(columns, ROWS, { total: 9, rows: ROWS });
  expect(JSON.parse(print({ fields: ['how-many'], json: true }, answer))).toEqual({
    total: 9,
    rows: [{ 'how-many': 1200 }],
  });
});

it('never cuts a chosen field to fit the terminal', () => {
  const row = { a: 'a'.repeat(90), b: 'b'.repeat(90) };
  const printed = print({ isTTY: true, fields: ['a', 'b'] }, (output) => output.table([], [row]));
  expect(printed).toContain(`${row.a}  ${row.b}`);
});

it('refuses an unknown field, and names the nearest', () => {
  expect(() => print({ fields: ['cuont'], readsOnly: true })).toThrow(
    /Did you mean count\?\n--fields takes: name, count, seen/,
  );
});

it('sends no escape sequence under NO_COLOR', () => {
  vi.stubEnv('TERM', 'xterm');
  vi.stubEnv('NO_COLOR', '');
  expect(print({ isTTY: true })).toContain('\x1b');
  vi.stubEnv('NO_COLOR', '1');
  expect(print({ isTTY: true })).not.toContain('\x1b');
});
