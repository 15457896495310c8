import { expect, it } from 'vitest';
import { hexLine, hexRows, parseOffset, rowStart } from './hex';

it('marks a match that crosses two rows, past 4 GB too', () => {
  const start = 2 ** 33;
  const mark = { offset: start + 14, length: 4, label: 'Rule $a' };
  const rows = hexRows('0123456789abcdEFGH\x1b\xff', start, [mark]);
  expect(rows.map(({ runs }) => runs.filter((run) => run.mark).map((run) => run.text))).toEqual([
    ['EF'],
    ['GH'],
  ]);
  expect(hexLine(rows[1], 9)).toMatch(/^200000010 {2}47 48 1b ff +GH\.\.$/);
  expect(rowStart(start + 17)).toBe(start + 16);
});

it('reads an offset in decimal or hexadecimal, and nothing else', () => {
  expect(['16', ' 0X1f ', '', '-1', '1e3', '1f', '9'.repeat(20)].map(parseOffset)).toEqual([
    16,
    31,
    ...Array(5).fill(undefined),
  ]);
});
