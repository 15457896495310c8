import type { WebsiteState } from '@parapet/core';
import type { Probe } from './checks/outcome';
import type { Transition } from './history/history-writer';
import { observe } from './history/spans';
import { tallyCheck } from './history/tally';
import { patienceOf, pauseAfterCheck } from './schedule';
import type { RecentCheck, WebsiteRow } from './website.entity';

const RECENT_CHECKS = 30;

export interface Check {
  probe: Probe;
  startedAt: Date;
  /** A push monitor's job said so itself, which needs no retry. */
  reported?: boolean;
}

export interface Circumstances {
  now: Date;
  /** When the site's maintenance ends, in epoch milliseconds. Null outside maintenance. */
  maintenanceUntil: number | null;
  /** Until when the previous result holds, in epoch milliseconds. Null when it does not. */
  heldUntil: number | null;
}

function stateAfter(
  before: WebsiteRow,
  { probe, reported }: Check,
  { maintenanceUntil }: Circumstances,
): WebsiteState {
  // Nothing follows a heartbeat when the window closes, so a nightly job would never be seen up.
  if (reported && probe.uptime.status === 'ok') return 'up';
  if (maintenanceUntil !== null) return 'maintenance';
  if (probe.uptime.status === 'ok') return 'up';
  if (probe.uptime.status === 'warning') return 'unknown';
  const confirmed =
    reported ||
    before.state === 'down' ||
    before.consecutiveFailures + 1 >= before.failuresBeforeAlert;
  return confirmed ? 'down' : 'retrying';
}

function nextCheckAfter(
  site: WebsiteRow,
  { startedAt, reported }: Check,
  { maintenanceUntil }: Circumstances,
): number {
  // From the window's end, or a job that is due in every window could be missed for ever.
  if (site.type === 'push' && site.state === 'maintenance' && maintenanceUntil !== null)
    return maintenanceUntil + patienceOf(site);
  return startedAt.getTime() + (reported ? patienceOf(site) : pauseAfterCheck(site));
}

function addInspections(site: WebsiteRow, { ssl, certificate, security }: Probe): void {
  if (ssl && site.sslMonitoring) {
    site.certificateCheckedAt = site.lastCheckedAt;
    site.certificateFingerprint = certificate?.leaf.fingerprint ?? null;
    site.certificateExpiresAt = certificate?.firstToExpire.expiresAt.toISOString() ?? null;
    site.certificateProblem = ssl.errorMessage;
    site.certificateAlerted = site.alertsEnabled && ssl.status !== 'ok' ? ssl.status : null;
  }
  if (security && site.securityScanning) {
    site.securityCheckedAt = site.lastCheckedAt;
    site.securityScore = security.securityScore;
    site.securityGrade = security.securityGrade;
  }
}

export function afterCheck(
  before: WebsiteRow,
  check: Check,
  circumstances: Circumstances,
): Transition {
  const { uptime } = check.probe;
  const { now, heldUntil } = circumstances;
  const at = now.getTime();
  const state = stateAfter(before, check, circumstances);
  const answered = uptime.status === 'ok';
  const failed = state === 'retrying' || state === 'down';
  const counts = answered || failed;
  const { watch, ended } = observe(before, { at, state, heldUntil });
  const recent: RecentCheck = [at, counts ? uptime.status : 'unknown', uptime.responseTime];

  const site: WebsiteRow = {
    ...before,
    ...watch,
    state,
    status: failed ? 'error' : 'active',
    consecutiveFailures: answered ? 0 : before.consecutiveFailures + Number(failed),
    outageAlerted:
      !answered && (before.outageAlerted || (state === 'down' && before.alertsEnabled)),
    lastCheckedAt: now.toISOString(),
    responseTime: uptime.responseTime,
    timings: uptime.timings,
    address: uptime.address,
    statusCode: uptime.statusCode,
    errorMessage: uptime.errorMessage,
    recentChecks: [...before.recentChecks, recent].slice(-RECENT_CHECKS),
    tallies: counts ? tallyCheck(before.tallies, uptime, at) : before.tallies,
    leasedUntil: null,
  };
  site.nextCheckAt = new Date(nextCheckAfter(site, check, circumstances)).toISOString();
  if (state !== 'maintenance') addInspections(site, check.probe);
  return { before, after: site, ended };
}
