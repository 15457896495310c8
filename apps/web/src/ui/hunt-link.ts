import { addressRange, addressValue, quoteQueryValue } from '@parapet/core';

export function huntPath(q: string): string {
  return `/threat-hunting?${new URLSearchParams({ q })}`;
}

export function isAddressOrNetwork(value: string): boolean {
  return addressValue(value) !== undefined || addressRange(value) !== undefined;
}

/** Finds a value in whichever field holds it. */
export function queryForValue(value: string): string {
  const observable = `observable:${quoteQueryValue(value)}`;
  // As a phrase, 203.0.113.7 would find 203.0.113.70 too.
  return isAddressOrNetwork(value) ? observable : `${observable} or ${quoteQueryValue(value)}`;
}
