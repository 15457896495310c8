import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { classifyAddress } from './address-class';
import { refusalOf, type Reach } from './reach';

// Pure functions: nothing here opens a socket.
describe('the address classifier', () => {
  it.each(
    Object.entries({
      public: ['11.0.0.1', '172.32.0.1', '2a00::1', '::ffff:11.0.0.1'],
      private: [
        '10.1.2.3',
        '172.16.0.1',
        '192.168.1.1',
        '100.64.0.1',
        '203.0.113.9',
        'fc00::1',
        'fec0::1',
        '::a00:1',
      ],
      loopback: ['127.0.0.1', '127.9.9.9', '::1', '::ffff:7f00:1', '2130706433'],
      'link-local': ['169.254.1.1', 'fe80::1', 'fe80::1%eth0'],
      'cloud-metadata': ['169.254.169.254', '100.100.100.200', '168.63.129.16', 'fd00:ec2::254'],
      'not-a-host': [
        '0.0.0.0',
        '0.1.2.3',
        '::',
        '224.0.0.1',
        'ff02::1',
        '255.255.255.255',
        'words',
      ],
    }),
  )('knows %s addresses', (expected, addresses) => {
    for (const address of addresses)
      expect([address, classifyAddress(address)]).toEqual([address, expected]);
  });

  it('judges an IPv4 address the same inside any IPv6 wrapping', () => {
    const notable = fc.constantFrom('169.254.169.254', '127.0.0.1', '10.0.0.1');
    fc.assert(
      fc.property(fc.oneof(fc.ipV4(), notable), (address) => {
        const hex = Buffer.from(address.split('.').map(Number)).toString('hex');
        const groups = `${hex.slice(0, 4)}:${hex.slice(4)}`;
        for (const wrapped of [`::ffff:${groups}`, `64:ff9b::${groups}`, `2002:${groups}::1`]) {
          expect(classifyAddress(wrapped)).toBe(classifyAddress(address));
        }
      }),
      { seed: 1 },
    );
  });
});

describe('who may reach what', () => {
  const operator: Reach = { kind: 'operator' };
  const client = (...privateRanges: string[]): Reach => ({ kind: 'client', privateRanges });
  const refusal = (address: string, reach: Reach, port = 80) =>
    refusalOf({ address, port }, reach, [{ address: '10.0.0.5', port: 5432 }]);

  it('opens private addresses to the operator, and to a client only in its ranges', () => {
    expect(refusal('10.1.0.1', operator)).toBeNull();
    expect(refusal('11.0.0.1', client())).toBeNull();
    expect(refusal('10.1.0.1', client('10.1.0.0/16', 'fc00::/7'))).toBeNull();
    expect(refusal('10.2.0.1', client('10.1.0.0/16', 'fc00::/7'))).toMatch(/private address/);
    expect(refusal('::1', client('127.0.0.0/8'))).toMatch(/private address/);
  });

  it('refuses link-local, metadata and own stores to all, whatever ranges are listed', () => {
    for (const reach of [operator, client('0.0.0.0/0', '::/0')]) {
      expect(refusal('169.254.169.254', reach)).toMatch(/cloud-metadata/);
      expect(refusal('fe80::1', reach)).toMatch(/link-local/);
      expect(refusal('0.0.0.0', reach)).toMatch(/not the address of a host/);
      expect(refusal('::ffff:10.0.0.5', reach, 5432)).toMatch(/own stores/);
      expect(refusal('10.0.0.5', reach, 80)).toBeNull();
    }
  });

  it('lets the demo reach its stand-ins and nothing else', () => {
    const demo: Reach = { kind: 'demo', standIns: [{ address: '127.0.0.1', port: 8001 }] };
    expect(refusal('127.0.0.1', demo, 8001)).toBeNull();
    expect(refusal('127.0.0.1', demo, 8002)).toMatch(/Demo mode/);
    expect(refusal('11.0.0.1', demo, 8001)).toMatch(/Demo mode/);
    expect(refusal('10.0.0.5', demo, 5432)).toMatch(/Demo mode/);
  });
});
