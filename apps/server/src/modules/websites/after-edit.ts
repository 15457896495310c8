import { isDeepStrictEqual } from 'node:util';
import type { Transition } from './history/history-writer';
import { NOT_WATCHED, openSpan } from './history/spans';
import { isStale, patienceOf } from './schedule';
import type { SettingColumns } from './stored-settings';
import type { WebsiteRow } from './website.entity';

const NO_VERDICT = {
  consecutiveFailures: 0,
  lastCheckedAt: null,
  responseTime: null,
  timings: null,
  address: null,
  statusCode: null,
  errorMessage: null,
};
const NO_CERTIFICATE = {
  certificateCheckedAt: null,
  certificateFingerprint: null,
  certificateExpiresAt: null,
  certificateProblem: null,
  certificateAlerted: null,
};
const NO_SCORE = { securityCheckedAt: null, securityScore: null, securityGrade: null };
const NO_ALERTS = { outageAlerted: false, certificateAlerted: null };
const NOTHING_KNOWN = {
  ...NO_VERDICT,
  ...NOT_WATCHED,
  ...NO_CERTIFICATE,
  ...NO_SCORE,
  ...NO_ALERTS,
};

type Schedule = Pick<WebsiteRow, 'nextCheckAt' | 'leasedUntil'>;

/** A check at once. A push monitor's check is a missed heartbeat, so that waits a whole interval. */
export function freshSchedule(site: SettingColumns, now: Date): Schedule {
  const due = new Date(now.getTime() + (site.type === 'push' ? patienceOf(site) : 0));
  return { nextCheckAt: site.monitoringEnabled ? due.toISOString() : null, leasedUntil: null };
}

function freshState({ monitoringEnabled }: SettingColumns): Pick<WebsiteRow, 'status' | 'state'> {
  return monitoringEnabled
    ? { status: 'active', state: 'unknown' }
    : { status: 'paused', state: 'paused' };
}

export type Edited = SettingColumns & Pick<WebsiteRow, 'pushTokenHash'>;

export function newWebsite(
  id: string,
  organisationId: string,
  settings: Edited,
  now: Date,
): WebsiteRow {
  return {
    ...settings,
    ...NOTHING_KNOWN,
    ...freshState(settings),
    ...freshSchedule(settings, now),
    id,
    organisationId,
    classification: 'unclassified',
    createdAt: now.toISOString(),
    revision: 0,
    recentChecks: [],
    tallies: null,
  };
}

export function afterEdit(before: WebsiteRow, changes: Partial<Edited>, now: Date): Transition {
  const changed = (setting: keyof Edited): boolean =>
    setting in changes && !isDeepStrictEqual(changes[setting], before[setting]);
  const news = Object.entries(changes).filter(([setting]) => changed(setting as keyof Edited));
  const site: WebsiteRow = { ...before, ...Object.fromEntries(news) };

  if (changed('url')) Object.assign(site, NOTHING_KNOWN);
  if (changed('sslMonitoring')) Object.assign(site, NO_CERTIFICATE);
  if (changed('securityScanning')) Object.assign(site, NO_SCORE);
  if (changed('options')) site.certificateCheckedAt = null;
  if (!site.alertsEnabled || !site.monitoringEnabled) Object.assign(site, NO_ALERTS);
  // What was true before a pause says nothing about now.
  if (changed('monitoringEnabled') && site.monitoringEnabled) Object.assign(site, NO_VERDICT);

  const restarts = changed('url') || changed('monitoringEnabled');
  if (restarts) Object.assign(site, NOT_WATCHED, freshState(site));
  const asksDifferently = changed('options') || changed('secrets');
  const rescheduled =
    changed('checkInterval') || changed('sslMonitoring') || changed('securityScanning');
  if (restarts || asksDifferently)
    Object.assign(site, freshSchedule(site, now), { revision: site.revision + 1 });
  // A check that is long overdue stays so, or the gap would pass for watched time.
  else if (rescheduled && !isStale(site, now))
    site.nextCheckAt = freshSchedule(site, now).nextCheckAt;
  return { before, after: site, ended: restarts ? openSpan(before) : null };
}

/** The columns to write, so that indexes on the others are left alone. */
export function changedColumns(before: WebsiteRow, after: WebsiteRow): Partial<WebsiteRow> {
  const changed: Record<string, unknown> = {};
  for (const column of Object.keys(after) as (keyof WebsiteRow)[])
    if (after[column] !== before[column]) changed[column] = after[column];
  return changed;
}
