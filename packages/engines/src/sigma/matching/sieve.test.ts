import { foldCase } from '@parapet/core';
import { expect, it } from 'vitest';
import { SigmaRuleSet } from '../rule-set';
import { ruleText, rulesOf } from '../sigma.fixture';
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

it.each([
  ['needle', '{"a":"a NEEDLE"}'],
  ['needle', String.raw`{"a":"n\u0065edle"}`],
  ['a/b', String.raw`{"a":"a\/b"}`],
  ['1000', '{"a":1e3}'],
  ['true', '{"a":true}'],
])('finds the keyword %s in %s, after a record without it', (keyword, json) => {
  const set = new SigmaRuleSet(rulesOf(ruleText(`- '${keyword}'`)));
  const found = ['{"a":"hay"}', json, `{"${keyword}":"hay"}`].map((original) => {
    let isFound = false;
    const event = { fields: JSON.parse(original), original, originalIsFlatJson: true };
    set.match(event, { sawSource() {}, matched: () => void (isFound = true) });
    return isFound;
  });
  expect(found).toEqual([false, true, false]);
});
