import { HOUR, MINUTE, SECOND } from '@parapet/core';
import type { WebsiteRow } from './website.entity';

const QUICK_RECHECK = 20 * SECOND;
const QUICK_RECHECKS = 30;
const LONGEST_PAUSE_WHILE_DOWN = 5 * MINUTE;
const INSPECTION_INTERVAL = HOUR;
export const STALE_AFTER = MINUTE;

/** Short after a failure, so that both an outage and its end are seen soon. */
export function pauseAfterCheck({ checkInterval, consecutiveFailures }: WebsiteRow): number {
  if (consecutiveFailures === 0) return checkInterval * SECOND;
  if (consecutiveFailures <= QUICK_RECHECKS) return QUICK_RECHECK;
  return Math.min(checkInterval * SECOND, LONGEST_PAUSE_WHILE_DOWN);
}

export function isStale({ nextCheckAt }: WebsiteRow, now: Date): boolean {
  return nextCheckAt !== null && now.getTime() - Date.parse(nextCheckAt) > STALE_AFTER;
}

/** The checks that run beside availability. */
export interface Inspections {
  ssl: boolean;
  security: boolean;
}

export function enabledInspections(site: WebsiteRow): Inspections {
  return { ssl: site.sslMonitoring, security: site.securityScanning };
}

export function dueInspections(site: WebsiteRow, now: Date): Inspections {
  const isOld = (time: string | null): boolean =>
    time === null || Math.abs(now.getTime() - Date.parse(time)) >= INSPECTION_INTERVAL;
  // A renewal should show at once, and a certificate may be the reason that a site is down.
  const suspect = site.certificateProblem !== null || site.consecutiveFailures > 0;
  return {
    ssl: site.sslMonitoring && (suspect || isOld(site.certificateCheckedAt)),
    security: site.securityScanning && isOld(site.securityCheckedAt),
  };
}
