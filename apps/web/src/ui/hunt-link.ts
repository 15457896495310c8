import { addressRange, addressValue, quoteQueryValue } from '@parapet/core';

export function huntPath(q: string): string {
  return `/threat-hunting?${new URLSearchParams({ q })}`;
}

/** Finds a value in whichever field holds it. */
export function queryForValue(value: string): string {
  const observable = `observable:${quoteQueryValue(value)}`;
  // As a phrase, 203.0.113.7 would find 203.0.113.70 too.
  const isAddress = addressValue(value) !== undefined || addressRange(value) !== undefined;
  return isAddress ? observable : `${observable} or ${quoteQueryValue(value)}`;
}
