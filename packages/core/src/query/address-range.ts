import ipaddr from 'ipaddr.js';

const OCTET = '(?:25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])';
const IPV4 = `(?:${OCTET}[.]){3}${OCTET}`;
const GROUP = '[0-9a-fA-F]{1,4}';
const groups = (count: number): string => `(?:${GROUP}:){${count}}`;
const upTo = (count: number): string => `(?:(?:${GROUP}:){0,${count - 1}}${GROUP})?`;
const LAST_32_BITS = `(?:${GROUP}:${GROUP}|${IPV4})`;
const IPV6_FORMS = [
  `${groups(6)}${LAST_32_BITS}`,
  `::${groups(5)}${LAST_32_BITS}`,
  ...[1, 2, 3, 4, 5].map((before) => `${upTo(before)}::${groups(5 - before)}${LAST_32_BITS}`),
  `${upTo(6)}::${GROUP}`,
  `${upTo(7)}::`,
];

/** What counts as an address, in a syntax that JavaScript, PostgreSQL and DuckDB read alike. */
export const IPV4_SYNTAX = `^${IPV4}$`;
export const IPV6_SYNTAX = `^(?:${IPV6_FORMS.join('|')})$`;

const ipv4Syntax = new RegExp(IPV4_SYNTAX);
const ipv6Syntax = new RegExp(IPV6_SYNTAX);

export const LAST_ADDRESS = (1n << 128n) - 1n;

/** Both ends are included. */
export interface AddressRange {
  first: bigint;
  last: bigint;
}

function bytesOf(text: string): number[] | undefined {
  if (ipv4Syntax.test(text)) return [0xff, 0xff, ...text.split('.').map(Number)];
  if (!ipv6Syntax.test(text)) return undefined;
  if (!text.includes('.')) return ipaddr.IPv6.parse(text).toByteArray();
  // ipaddr.js reads "::1.2.3.4" as "::ffff:1.2.3.4", which is another address.
  const tail = text.lastIndexOf(':') + 1;
  const head = ipaddr.IPv6.parse(`${text.slice(0, tail)}0:0`).toByteArray();
  return [...head.slice(0, 12), ...text.slice(tail).split('.').map(Number)];
}

/** An address as 128 bits. IPv4 lies in ::ffff:0:0/96, so both of its spellings are one address. */
export function addressValue(text: string): bigint | undefined {
  return bytesOf(text)?.reduce((value, byte) => (value << 8n) | BigInt(byte), 0n);
}

/** Fixed in width, so that addresses order as text. */
export function addressHex(address: bigint): string {
  return address.toString(16).padStart(32, '0');
}

/** The addresses of a network in CIDR notation, or of a single address. */
export function addressRange(text: string): AddressRange | undefined {
  const [, address = '', prefix] = /^([^/]+)(?:\/(\d{1,3}))?$/.exec(text) ?? [];
  const value = addressValue(address);
  const width = address.includes(':') ? 128 : 32;
  const hostBits = width - Number(prefix ?? width);
  if (value === undefined || hostBits < 0) return undefined;
  const hostMask = (1n << BigInt(hostBits)) - 1n;
  return { first: value & ~hostMask, last: value | hostMask };
}
