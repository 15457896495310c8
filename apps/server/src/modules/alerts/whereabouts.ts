import { isIP } from 'node:net';
import { addressRange, addressValue, regionOf, type Alert } from '@parapet/core';
import ipaddr from 'ipaddr.js';
import type { GeoIp } from '../../platform/geo/geo-ip';

const PRIVATE_RANGES = new Set([
  'private',
  'loopback',
  'linkLocal',
  'uniqueLocal',
  'carrierGradeNat',
  'unspecified',
]);

/** An end may be a name, a network, or an address with its port. */
function addressIn(end: string | null): string[] {
  const [, bracketed, plain] = /^(?:\[(.+)\]|([\d.]+))(?::\d+)?$/.exec(end ?? '') ?? [];
  const address = bracketed ?? plain ?? end?.replace(/\/\d+$/, '') ?? '';
  return isIP(address) && ipaddr.isValid(address) ? [ipaddr.process(address).toString()] : [];
}

/** Where an alert's outside address is. Of two, that is the listed one, or else the source. */
export async function whereaboutsOf(
  { source, target, signature }: Pick<Alert, 'source' | 'target' | 'signature'>,
  geoIp: GeoIp,
): Promise<Pick<Alert, 'country' | 'region'>> {
  const addresses = [source, target].flatMap(addressIn);
  const outside = addresses.filter((address) => !PRIVATE_RANGES.has(ipaddr.parse(address).range()));
  const listed = addressRange(signature ?? '');
  const isListed = (address: string): boolean => {
    const value = addressValue(address) ?? -1n;
    return !!listed && listed.first <= value && value <= listed.last;
  };
  const address = outside.find(isListed) ?? outside[0];
  if (!address) return { country: null, region: addresses.length > 0 ? 'private' : null };
  const country = await geoIp.countryOf(address);
  const region = regionOf(country ?? '');
  return region ? { country, region } : { country: null, region: 'unknown' };
}
