import { expect, test } from 'vitest';
import { soughtValues } from './sought-values';

test('the values that a hunt seeks are looked up, and those that it excludes are not', () => {
  const q = '(source.ip:203.0.113.7 or bad.example.com) and not source.ip:198.51.100.1';
  expect(soughtValues(q)).toEqual(['203.0.113.7', 'bad.example.com']);
});

test('a query that does not parse seeks nothing', () => {
  expect(soughtValues('source.ip:(')).toEqual([]);
});
