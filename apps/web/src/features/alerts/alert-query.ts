import { isAddressOrNetwork } from '@parapet/api-client';
import { quoteQueryValue } from '@parapet/core';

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
