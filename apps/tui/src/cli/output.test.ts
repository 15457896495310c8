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

function print({ isTTY, json = false }) {
  let printed = '';
  const out = { isTTY, columns: 80, write: (chunk) => (printed += chunk) };
  const output = new Output({ json }, out, { ...out, write() {} });
  output.table(COLUMNS, ROWS);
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

it('sends no escape sequence under NO_COLOR', () => {
  vi.stubEnv('TERM', 'xterm');
  vi.stubEnv('NO_COLOR', '');
  expect(print({ isTTY: true })).toContain('\x1b');
  vi.stubEnv('NO_COLOR', '1');
  expect(print({ isTTY: true })).not.toContain('\x1b');
});
