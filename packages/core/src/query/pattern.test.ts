import fc from 'fast-check';
import { expect, it } from 'vitest';
import { ANY, patternMatcher } from './pattern';

const ONE = { wildcard: 'one' } as const;

it('matches as a regular expression of the same pattern does', () => {
  const sources = new Map<unknown, string>([
    [ANY, '.*'],
    [ONE, '.'],
    ['.', '\\.'],
  ]);
  const letters = ['a', 'b', '.', '\n', '🦊'];
  const patterns = fc.array(fc.constantFrom(ANY, ANY, ONE, ...letters), { maxLength: 5 });
  const texts = fc.string({ unit: fc.constantFrom(...letters), maxLength: 5 });
  const agrees = (pattern, text) => {
    const source = pattern.map((part) => sources.get(part) ?? part).join('');
    expect(patternMatcher(pattern)(text)).toBe(new RegExp(`^${source}$`, 'su').test(text));
  };
  fc.assert(fc.property(patterns, texts, agrees), { seed: 4, numRuns: 5000 });
});

it('finishes a pattern that would keep a backtracking matcher busy for years', () => {
  const pattern = [...Array(50).fill([ANY, 'a']).flat(), ANY, 'b'];
  expect(patternMatcher(pattern)('a'.repeat(100_000))).toBe(false);
});
