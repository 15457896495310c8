import ipaddr from 'ipaddr.js';

type Address = ipaddr.IPv4 | ipaddr.IPv6;

export type AddressClass =
  'public' | 'private' | 'loopback' | 'link-local' | 'cloud-metadata' | 'not-a-host';

// AWS and most others, Alibaba, Azure, Oracle, then AWS and Google over IPv6.
const CLOUD_METADATA = [
  '169.254.169.254/32',
  '100.100.100.200/32',
  '168.63.129.16/32',
  '192.0.0.192/32',
  'fd00:ec2::/32',
  'fd20:ce::254/128',
];

/** IPv6 ranges that lead to an IPv4 address, and the byte at which that address starts. */
const IPV4_CARRIERS = [
  { range: ipaddr.parseCIDR('::ffff:0:0/96'), at: 12 },
  { range: ipaddr.parseCIDR('::ffff:0:0:0/96'), at: 12 },
  { range: ipaddr.parseCIDR('64:ff9b::/96'), at: 12 },
  { range: ipaddr.parseCIDR('64:ff9b:1::/96'), at: 12 },
  { range: ipaddr.parseCIDR('2002::/16'), at: 2 },
];
const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');

const CLASS_OF_RANGE: Record<string, AddressClass> = {
  unicast: 'public',
  loopback: 'loopback',
  linkLocal: 'link-local',
  unspecified: 'not-a-host',
  broadcast: 'not-a-host',
  multicast: 'not-a-host',
};

function destination(text: string): Address {
  const address = ipaddr.parse(text);
  if (address.kind() === 'ipv4') return address;
  const carrier = IPV4_CARRIERS.find(({ range }) => address.match(range));
  if (!carrier) return address;
  return ipaddr.fromByteArray(address.toByteArray().slice(carrier.at, carrier.at + 4));
}

function covers([base, bits]: [Address, number], address: Address): boolean {
  return base.kind() === address.kind() && address.match(base, bits);
}

const metadataRanges = CLOUD_METADATA.map((range) => ipaddr.parseCIDR(range));

/** Judges an address by where it leads, however it is spelled. Reserved ranges count as private. */
export function classifyAddress(text: string): AddressClass {
  if (!ipaddr.isValid(text)) return 'not-a-host';
  const address = destination(text);
  if (metadataRanges.some((range) => covers(range, address))) return 'cloud-metadata';
  const named = CLASS_OF_RANGE[address.range()] ?? 'private';
  const unassigned = address.kind() === 'ipv6' && !address.match(GLOBAL_IPV6);
  return named === 'public' && unassigned ? 'private' : named;
}

/** `range` is in CIDR form or is one address. Anything else covers nothing. */
export function isInRange(address: string, range: string): boolean {
  if (ipaddr.isValidCIDR(range)) return covers(ipaddr.parseCIDR(range), destination(address));
  return ipaddr.isValid(range) && destination(range).toString() === destination(address).toString();
}
