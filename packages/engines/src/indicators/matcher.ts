import { addressValue } from '@parapet/core';
import { parentDomains } from './domain';
import { addressBits, isNormalIpv4, networkOf } from './network';
import { normalIndicator } from './normal-form';
import { hostOfUrl } from './url';
import { VersionTable } from './version-table';

type NetworkKey = number | bigint;

function ipv4Number(address: string): number {
  let [number, octet] = [0, 0];
  for (let at = 0; at < address.length; at++) {
    const digit = address.charCodeAt(at) - 0x30;
    if (digit >= 0) octet = octet * 10 + digit;
    else [number, octet] = [number * 256 + octet, 0];
  }
  return number * 256 + octet;
}

/** Gives an address's leading bits. IPv4 stays clear of `bigint`, which is ten times slower. */
function leadingBits(address: string): (prefix: number) => NetworkKey {
  if (addressBits(address) === 32) {
    const number = ipv4Number(address);
    return (prefix) => (prefix === 0 ? 0 : number >>> (32 - prefix));
  }
  const number = addressValue(address) ?? 0n;
  return (prefix) => number >> BigInt(128 - prefix);
}

function withoutQuery(url: string): string[] {
  const query = url.indexOf('?');
  return query < 0 ? [] : [url.slice(0, query)];
}

/** Indicator values in memory, each with the version of the indicators that brought it. */
export class IndicatorMatcher {
  newestVersion = 0;
  private readonly versions = new VersionTable();
  private readonly networks = {
    32: new Map<number, Map<NetworkKey, string>>(),
    128: new Map<number, Map<NetworkKey, string>>(),
  };

  versionOf(value: string): number | undefined {
    return this.versions.get(value);
  }

  /** `value` is in normal form. */
  add(value: string, version: number): void {
    this.versions.set(value, version);
    this.newestVersion = Math.max(this.newestVersion, version);
    if (!value.includes('/') || value.includes('://')) return;
    const [address = '', length] = value.split('/');
    const prefix = Number(length);
    const byPrefix = this.networks[addressBits(address)];
    const networks = byPrefix.get(prefix) ?? new Map<NetworkKey, string>();
    byPrefix.set(prefix, networks.set(leadingBits(address)(prefix), value));
  }

  /** The values that cover one of an event's observables. */
  match(observable: string): string[] {
    const values = this.versions.get(observable) ? [observable] : [];
    for (const value of this.wider(observable)) if (this.versions.get(value)) values.push(value);
    return values;
  }

  // The host of a URL and the domain of a mail address are observables of their own.
  private wider(observable: string): string[] {
    if (observable.includes('/')) return withoutQuery(observable);
    if (observable.includes(':') || isNormalIpv4(observable)) return this.networksOf(observable);
    return observable.includes('@') ? [] : parentDomains(observable);
  }

  private networksOf(address: string): string[] {
    const byPrefix = this.networks[addressBits(address)];
    if (byPrefix.size === 0) return [];
    const keyOf = leadingBits(address);
    const found: string[] = [];
    for (const [prefix, networks] of byPrefix) {
      const network = networks.get(keyOf(prefix));
      if (network !== undefined) found.push(network);
    }
    return found;
  }
}

/** Every value that would cover this one if it were listed, nearest first, for a look-up. */
export function coveringValues(written: string): string[] {
  const indicator = normalIndicator(written);
  if (!indicator) return [];
  const { type, value } = indicator;
  switch (type) {
    case 'ipv4':
    case 'ipv6':
    case 'cidr': {
      const [address = '', length = addressBits(address)] = value.split('/');
      const prefixes = Array.from({ length: Number(length) }, (_, prefix) => prefix).reverse();
      return [value, ...prefixes.map((prefix) => networkOf(address, prefix))];
    }
    case 'domain':
      return [value, ...parentDomains(value)];
    case 'url':
      return [value, ...withoutQuery(value), ...coveringValues(hostOfUrl(value))];
    case 'email':
      return [value, ...coveringValues(value.slice(value.indexOf('@') + 1))];
    default:
      return [value];
  }
}
