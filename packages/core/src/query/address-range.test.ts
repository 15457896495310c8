import { isIP } from 'node:net';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { addressRange, addressValue } from './address-range';

it('takes for an address exactly what Node does', () => {
  const pieces = fc.constantFrom(':', ':', '::', '0:', 'a:', 'FFFF:', '1', '.', '256', '1.2.3.4');
  const text = fc.oneof(fc.ipV4Extended(), fc.ipV6(), fc.string({ unit: pieces, maxLength: 12 }));
  const agrees = (candidate: string) => {
    expect(addressValue(candidate) !== undefined).toBe(isIP(candidate) !== 0);
  };
  fc.assert(fc.property(text, agrees), { seed: 3, numRuns: 5000 });
});

it('gives the spellings of one address one value', () => {
  const spellings = ['203.0.113.7', '::ffff:203.0.113.7', '0:0:0:0:0:FFFF:cb00:7107'];
  expect(spellings.map(addressValue)).toEqual(Array(3).fill(0xffff_cb00_7107n));
  expect(addressValue('::203.0.113.7')).toBe(0xcb00_7107n);
});

it('ignores the host bits of a network', () => {
  expect(addressRange('203.0.113.77/25')).toEqual({
    first: addressValue('203.0.113.0'),
    last: addressValue('203.0.113.127'),
  });
});
