import { addressRange, addressValue, quoteQueryValue } from '@parapet/core';

const DOMAIN_OR_HASH = /^(?:(?:[\w-]+\.)+[a-z]{2,}|[\da-f]{32}|[\da-f]{40}|[\da-f]{64})$/i;

export function isAddressOrNetwork(value: string): boolean {
  return addressValue(value) !== undefined || addressRange(value) !== undefined;
}

/** It has the form of something that an indicator could list. */
export const looksObservable = (value: string): boolean =>
  isAddressOrNetwork(value) || DOMAIN_OR_HASH.test(value);

/** Finds a value in whichever field holds it. */
export function queryForValue(value: string): string {
  const observable = `observable:${quoteQueryValue(value)}`;
  // As a phrase, 203.0.113.7 would find 203.0.113.70 too.
  return isAddressOrNetwork(value) ? observable : `${observable} or ${quoteQueryValue(value)}`;
}

// A status code or a port says nothing of which alert is meant.
const BARE_NUMBER = /^\d+$/;

function conditionFor(value: string): string {
  const quoted = quoteQueryValue(value);
  // As a phrase, 203.0.113.7 would find 203.0.113.70 too.
  return isAddressOrNetwork(value)
    ? `signature:${quoted} or source:${quoted} or target:${quoted}`
    : quoted;
}

/** Finds the alerts that speak of any of the values. Empty when there is nothing to find. */
export function alertQuery(values: readonly string[]): string {
  return values
    .filter((value) => !BARE_NUMBER.test(value))
    .map(conditionFor)
    .join(' or ');
}
