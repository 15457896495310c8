import type { AlertStatusFilter } from '@parapet/core';

/** The triage queue, narrowed by a query. */
export function alertsPath(q: string, status: AlertStatusFilter): string {
  return `/threats?${new URLSearchParams(status === 'unclosed' ? { q } : { q, status })}`;
}
