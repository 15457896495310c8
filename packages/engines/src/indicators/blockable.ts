import { addressRange, type AddressRange } from '@parapet/core';
import type { TypedValue } from './normal-form';
import { hostOfUrl } from './url';

/** The shortest prefixes. The widest hijacked networks that are published are a little narrower. */
const WIDEST = { ipv4: 10, ipv6: 20 };

const rangesOf = (...networks: string[]): AddressRange[] =>
  networks.flatMap((network) => addressRange(network) ?? []);

const ROUTED = rangesOf('0.0.0.0/0', '2000::/3');
const INTERNAL = rangesOf(
  '0.0.0.0/8',
  '10.0.0.0/8',
  '100.64.0.0/10',
  '127.0.0.0/8',
  '169.254.0.0/16',
  '172.16.0.0/12',
  '192.0.0.0/24',
  '192.168.0.0/16',
  '198.18.0.0/15',
  '224.0.0.0/3',
);

/** False for what would cut a network off from itself, or from much of the internet. */
export function isSafeToBlock({ type, value }: TypedValue): boolean {
  const subject = type === 'url' ? hostOfUrl(value).replace(/^\[|\]$/g, '') : value;
  const range = addressRange(subject);
  if (!range) return !/(?:^|\.)localhost$/.test(subject);
  const prefix = Number(subject.split('/')[1] ?? Infinity);
  const overlaps = ({ first, last }: AddressRange): boolean =>
    first <= range.last && range.first <= last;
  return (
    prefix >= WIDEST[subject.includes(':') ? 'ipv6' : 'ipv4'] &&
    ROUTED.some(({ first, last }) => first <= range.first && range.last <= last) &&
    !INTERNAL.some(overlaps)
  );
}
