import { HOUR, MINUTE, SECOND, type WebsiteSettings } from '@parapet/core';
import type { Inspections } from './checks/outcome';
import { shownSettings, type SettingColumns } from './stored-settings';
import type { WebsiteRow } from './website.entity';

const QUICK_RECHECKS_WHILE_DOWN = 30;
const LONGEST_PAUSE_WHILE_FAILING = 5 * MINUTE;
export const STALE_AFTER = MINUTE;

/** How long a push monitor waits for its next heartbeat. The time-out is its grace. */
export function patienceOf(site: SettingColumns): number {
  return (site.checkInterval + shownSettings(site).timeout) * SECOND;
}

/** Short after a failure, so that both an outage and its end are seen soon. */
export function pauseAfterCheck(site: WebsiteRow): number {
  const { state, checkInterval, retryInterval, consecutiveFailures, failuresBeforeAlert } = site;
  if (state === 'up' || state === 'maintenance') return checkInterval * SECOND;
  const isFresh =
    state !== 'unknown' && consecutiveFailures < failuresBeforeAlert + QUICK_RECHECKS_WHILE_DOWN;
  return Math.min(
    checkInterval * SECOND,
    isFresh ? retryInterval * SECOND : LONGEST_PAUSE_WHILE_FAILING,
  );
}

export function isStale({ nextCheckAt }: WebsiteRow, now: Date): boolean {
  return nextCheckAt !== null && now.getTime() - Date.parse(nextCheckAt) > STALE_AFTER;
}

export const NO_INSPECTIONS: Inspections = { ssl: false, security: false };

export function enabledInspections(
  site: Pick<WebsiteSettings, 'sslMonitoring' | 'securityScanning'>,
): Inspections {
  return { ssl: site.sslMonitoring, security: site.securityScanning };
}

/** From half an hour to an hour, so that sites that were added together are not inspected together. */
function inspectionInterval({ id }: WebsiteRow): number {
  const share = (Number.parseInt(id.slice(-6), 36) * 0.618034) % 1;
  return (HOUR * (1 + share)) / 2;
}

export function dueInspections(site: WebsiteRow, now: Date): Inspections {
  const isOld = (time: string | null): boolean =>
    time === null || Math.abs(now.getTime() - Date.parse(time)) >= inspectionInterval(site);
  // A certificate may be the reason that a site is down.
  const suspect = site.certificateProblem !== null || site.consecutiveFailures > 0;
  return {
    ssl: site.sslMonitoring && (suspect || isOld(site.certificateCheckedAt) || 'if-changed'),
    security: site.securityScanning && isOld(site.securityCheckedAt),
  };
}
