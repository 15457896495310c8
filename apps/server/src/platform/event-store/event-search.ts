import type { Predicate } from '@parapet/core';

export interface EventSearch {
  predicate: Predicate;
  /** Events that lack the field come last, in either direction. */
  sort: { field: string; descending: boolean };
  limit: number;
  /** The `next` of the page before. */
  cursor?: string;
  /** Stops the search, which then throws the signal's reason. */
  signal?: AbortSignal;
}
