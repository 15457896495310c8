import { expect, test } from 'vitest';
import { toCsv } from './csv';

const cellOf = (value) => toCsv([[value]]).slice(1, -2);

test('quotes, commas and line breaks stay inside their cell', () => {
  expect(
    toCsv([
      ['a "b", c', 'd\ne'],
      ['é', ''],
    ]),
  ).toBe('\uFEFF"a ""b"", c","d\ne"\r\n"é",""\r\n');
});

test.each(['=1+1', '+1', '-1', '@SUM(A1)', '  =1', '＝1'])('%j cannot start a formula', (value) => {
  expect(cellOf(value)).toBe(`"'${value}"`);
});

test('a formula cannot hide behind a separator of another locale', () => {
  expect(cellOf('a;=1\t@b')).toBe(`"a;'=1\t'@b"`);
});

test('ordinary text is left as it is', () => {
  expect(cellOf('GET /?a=1 - ann@example.com')).toBe('"GET /?a=1 - ann@example.com"');
});
