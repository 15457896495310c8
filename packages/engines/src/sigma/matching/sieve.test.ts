import { foldCase } from '@parapet/core';
import { expect, it } from 'vitest';
import { sieveOf } from './sieve';

const PRINTABLE = Array.from({ length: 95 }, (_, index) => String.fromCharCode(32 + index));

it('lets through every character that folds into a literal', () => {
  const sieves = new Map(PRINTABLE.map((literal) => [literal, sieveOf([literal])]));
  const lost = Array.from({ length: 0x20000 }, (_, code) => String.fromCodePoint(code)).filter(
    (text) => sieves.get(foldCase(text))?.test(text) === false,
  );
  expect(lost).toEqual([]);
});

it('takes punctuation literally, and holds back other texts', () => {
  const sieve = sieveOf(['${a.b:', String.raw`\x[1]|(`]);
  const texts = ['at ${A.B:c}', String.raw`C:\X[1]|()`, '${a-b:', 'x1', ''];
  expect(texts.map((text) => sieve?.test(text))).toEqual([true, true, false, false, false]);
});

it('is not made for literals whose case an expression would judge otherwise', () => {
  expect(sieveOf(['plain', 'straße'])).toBeUndefined();
});
