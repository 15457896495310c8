import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { normalIndicator } from './normal-form';
import { observablesOf } from './observables';

const MD5 = '0123456789abcdef'.repeat(2);
const JA4 = 't13d1516h2_8daaf6152771_e5627efa2ab1';
const WALLET = '1FsSia9rv4NeEwvJ2GvXrX7LyxYspbN2mo';

describe('the observables of an event', () => {
  it('come from any field and from lists, each once', () => {
    const event = {
      'source.ip': '203.0.113.7',
      remote_addr: '203.0.113.7:4711',
      hops: ['198.51.100.1', 7, null],
      status: 200,
    };
    expect(observablesOf(event)).toEqual(['203.0.113.7', '198.51.100.1']);
  });

  it.each([
    ['Failed password from 203.0.113.70.', ['203.0.113.70']],
    ['src=203.0.113.7,dst=198.51.100.1/443', ['203.0.113.7', '198.51.100.1']],
    ['range 203.0.113.7-203.0.113.9', ['203.0.113.7', '203.0.113.9']],
    ['来自203.0.113.7的连接', ['203.0.113.7']],
    ['peer ::ffff:203.0.113.7', ['203.0.113.7']],
    ['from [2001:DB8:0:0:0:0:0:1]:443', ['2001:db8::1']],
    ['src:2001:db8:40:a::2003 closed', ['2001:db8:40:a::2003']],
    ['src:2001:db8:0:0:0:0:0:1 closed', ['2001:db8::1']],
    ['from 2001:db8::7: reset', ['2001:db8::7']],
    ['from 2001:db8::7:51234', ['2001:db8::7']],
    ['query A WWW.Example.com.', ['www.example.com']],
    ['visit bücher.example', ['xn--bcher-kva.example']],
    ['/go?to=https%3A%2F%2Fbad.example.com%2F', ['bad.example.com']],
    ['got (HTTPS://Example.com:443/A?b=1).', ['https://example.com/A?b=1', 'example.com']],
    ['http://203.0.113.7/a', ['http://203.0.113.7/a', '203.0.113.7']],
    ['to=<First.Name+x@example.org>', ['example.org', 'first.name+x@example.org']],
    ['ssh root@203.0.113.7', ['203.0.113.7']],
    [`MD5=${MD5.toUpperCase()},x`, [MD5]],
    [`/tmp/sample_${MD5}.bin`, [MD5]],
    [`client ${JA4}`, [JA4]],
    [`pay ${WALLET} now`, [WALLET]],
  ])('are found in "%s"', (message, expected) => {
    expect(observablesOf({ message })).toEqual(expected);
  });

  it.each([
    'oid 1.3.6.1.4.1 and 1203.0.113.7 and 203.0.113.700',
    'Mozilla/5.0 (X11) Chrome/120.0.0.0 Safari/537.36',
    'GET /index.html at 25/Dec/2026:10:20:30 by std::vector and Face::add',
    'mac 00:1a:2b:3c:4d:5e',
    `longer ${MD5}0`,
  ])('are not imagined in "%s"', (message) => {
    expect(observablesOf({ message })).toEqual([]);
  });

  it('come from the original line, unless that is JSON', () => {
    expect(observablesOf({ 'event.original': '- "203.0.113.7"' })).toEqual(['203.0.113.7']);
    expect(observablesOf({ 'event.original': '{"user.name":"ann"}' })).toEqual([]);
  });

  it('hold any address in a sentence, in the form that a list gives it', () => {
    const addresses = fc.oneof(fc.ipV4(), fc.ipV6()).filter((ip) => /\d/.test(ip));
    fc.assert(
      fc.property(addresses, fc.constantFrom(' ', '"', '=', '[', ','), (address, separator) => {
        const message = `from${separator}${address}${separator}port 22`;
        expect(observablesOf({ message })).toContain(normalIndicator(address)?.value);
      }),
      { seed: 1, numRuns: 1000 },
    );
  });
});
