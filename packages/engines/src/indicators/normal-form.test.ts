import { defang } from '@parapet/core';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { normalIndicator } from './normal-form';

const SEGWIT = 'bc1qw508d6qejxtdg4y5r3zarvary0c5xw7kv8f3t4';

describe('the normal form of an indicator', () => {
  it.each([
    ['203.0.113.7', 'ipv4', '203.0.113.7'],
    ['203.000.113.010', 'ipv4', '203.0.113.10'],
    ['203.0.113[.]7:8080', 'ipv4', '203.0.113.7'],
    ['203.0.113.7/32', 'ipv4', '203.0.113.7'],
    ['::ffff:203.0.113.7', 'ipv4', '203.0.113.7'],
    ['2001:DB8:0:0:0:0:0:1', 'ipv6', '2001:db8::1'],
    ['[2001:db8::1]:443', 'ipv6', '2001:db8::1'],
    ['203.0.113.77/24', 'cidr', '203.0.113.0/24'],
    ['2001:DB8::5/32', 'cidr', '2001:db8::/32'],
    ['WWW.Example.COM.', 'domain', 'www.example.com'],
    ['*.example.com', 'domain', 'example.com'],
    ['bad(dot)example[.]test:53', 'domain', 'bad.example.test'],
    ['bücher.example', 'domain', 'xn--bcher-kva.example'],
    ['example.co.za', 'domain', 'example.co.za'],
    ['HTTP://user:pw@Example.com:80#top', 'url', 'http://example.com/'],
    ["https://example.org/?n=o'hara", 'url', "https://example.org/?n=o'hara"],
    ['hxxp[://]203.0.113[.]7:81/a', 'url', 'http://203.0.113.7:81/a'],
    ['example.com/login', 'url', 'http://example.com/login'],
    ['Billing@Example.org', 'email', 'billing@example.org'],
    ['AB'.repeat(16), 'md5', 'ab'.repeat(16)],
    ['AB'.repeat(20), 'sha1', 'ab'.repeat(20)],
    ['AB'.repeat(32), 'sha256', 'ab'.repeat(32)],
    ['T13D1516H2_8daaf6152771_e5627efa2ab1', 'ja4', 't13d1516h2_8daaf6152771_e5627efa2ab1'],
    [`0x${'aB'.repeat(20)}`, 'wallet', `0x${'ab'.repeat(20)}`],
    [SEGWIT.toUpperCase(), 'wallet', SEGWIT],
    ['TMVQGm1qAQYVdetCeGRRkTWYYrLXuHK2HC', 'wallet', 'TMVQGm1qAQYVdetCeGRRkTWYYrLXuHK2HC'],
  ])('reads %s as the %s %s', (written, type, value) => {
    expect(normalIndicator(written)).toEqual({ type, value });
    expect(normalIndicator(value)).toEqual({ type, value });
    expect(normalIndicator(defang(value))).toEqual({ type, value });
  });

  it.each([
    '',
    'address',
    '1234',
    '203.0.113',
    '203.0.113.256',
    '203.0.113.0/33',
    '203.0.113.0/255.255.255.0',
    '10:20:30',
    'two words.com',
    '1a'.repeat(15),
    `https://example.com/${'a'.repeat(3000)}`,
  ])('refuses case %#, which is no indicator', (written) => {
    expect(normalIndicator(written)).toBeUndefined();
  });

  it('keeps the scheme and the case of the path when it refangs', () => {
    expect(normalIndicator('tcp://relay[.]example[.]net:7001/a')?.value).toBe(
      'tcp://relay.example.net:7001/a',
    );
    expect(normalIndicator('hxxps://www[.]example[.]org/A')?.value).toBe(
      'https://www.example.org/A',
    );
  });

  it('knows a defanged mail address', () => {
    expect(normalIndicator('billing[at]example[.]org')).toEqual({
      type: 'email',
      value: 'billing@example.org',
    });
  });

  it('does not take the last group of an IPv6 address for a port', () => {
    expect(normalIndicator('2001:db8:40:a::2003')).toEqual({
      type: 'ipv6',
      value: '2001:db8:40:a::2003',
    });
  });

  it('leaves a normal form as it is', () => {
    const values = fc.oneof(fc.ipV4(), fc.ipV6(), fc.domain(), fc.webUrl(), fc.string());
    fc.assert(
      fc.property(values, (written) => {
        const normal = normalIndicator(written);
        expect(normal && normalIndicator(normal.value)).toEqual(normal);
      }),
      { seed: 1, numRuns: 1000 },
    );
  });
});
