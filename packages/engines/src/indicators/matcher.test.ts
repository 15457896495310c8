import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { coveringValues, IndicatorMatcher } from './matcher';
import { normalIndicator } from './normal-form';

function matcherOf(...values: string[]) {
  const matcher = new IndicatorMatcher();
  for (const value of values) matcher.add(normalIndicator(value)!.value, 1);
  return matcher;
}

describe('matching an observable', () => {
  it('finds an address and every network around it', () => {
    const matcher = matcherOf('203.0.113.7', '203.0.113.0/29', '203.0.0.0/16', '2001:db8::/32');
    expect(matcher.match('203.0.113.7')).toEqual(['203.0.113.7', '203.0.113.0/29', '203.0.0.0/16']);
    expect(matcher.match('203.0.113.70')).toEqual(['203.0.0.0/16']);
    expect(matcher.match('2001:db8:ffff::1')).toEqual(['2001:db8::/32']);
    expect(matcher.match('2001:db9::1')).toEqual([]);
  });

  it('finds a domain in its subdomains, and never as a mere suffix or prefix', () => {
    const matcher = matcherOf('example.com');
    expect(matcher.match('a.b.example.com')).toEqual(['example.com']);
    expect(matcher.match('login-example.com')).toEqual([]);
    expect(matcher.match('example.com.example.net')).toEqual([]);
  });

  it('finds a URL whatever query is added, but not in a longer path', () => {
    const matcher = matcherOf('https://example.com/a');
    expect(matcher.match('https://example.com/a?id=7')).toEqual(['https://example.com/a']);
    expect(matcher.match('https://example.com/ab')).toEqual([]);
  });

  it('agrees with a look-up about which networks hold an address', () => {
    const pair = (ip: fc.Arbitrary<string>, bits: number) =>
      fc.tuple(ip, ip, fc.integer({ min: 0, max: bits - 1 }));
    const unmapped = fc.ipV6().filter((ip) => normalIndicator(ip)!.type === 'ipv6');
    fc.assert(
      fc.property(fc.oneof(pair(fc.ipV4(), 32), pair(unmapped, 128)), ([inside, other, prefix]) => {
        const network = normalIndicator(`${inside}/${prefix}`)!.value;
        const holds = (ip) => matcherOf(network).match(normalIndicator(ip)!.value).length === 1;
        expect(holds(inside)).toBe(true);
        expect(holds(other)).toBe(coveringValues(other).includes(network));
      }),
      { seed: 1, numRuns: 200 },
    );
  });
});
