import {
  CERTIFICATE_CRITICAL_DAYS,
  CERTIFICATE_WARNING_DAYS,
  DAY,
  formatDuration,
  formatPercent,
  HOUR,
  MINUTE,
  pluralise,
  type CheckStatus,
  type MonitorType,
  type SecurityGrade,
  type Timings,
  type Uptime,
  type UptimeTotals,
  type Website,
  type WebsiteState,
} from '@parapet/core';
import { badge, quantity, type Badge, type Cell, type Tone } from './cell';

export const MONITOR_TYPE_LABELS: Record<MonitorType, string> = {
  http: 'HTTP',
  tcp: 'TCP',
  dns: 'DNS',
  push: 'Push',
};

export const TIMING_LABELS: Record<keyof Timings, string> = {
  dns: 'DNS',
  connect: 'Connect',
  tls: 'TLS',
  firstByte: 'First byte',
};

const STATE_BADGES: Record<WebsiteState, Badge> = {
  up: { label: 'ONLINE', tone: 'good' },
  paused: { label: 'PAUSED', tone: 'neutral' },
  maintenance: { label: 'MAINTENANCE', tone: 'neutral' },
  unknown: { label: 'UNKNOWN', tone: 'neutral' },
  retrying: { label: 'ERROR', tone: 'medium' },
  down: { label: 'ERROR', tone: 'critical' },
};

export function websiteStatusBadge(site: Website): Badge {
  const { state } = site;
  if (state === 'paused') return STATE_BADGES.paused;
  if (!site.lastCheckedAt)
    return { label: site.type === 'push' ? 'WAITING' : 'NOT CHECKED', tone: 'neutral' };
  if (site.stale) return { label: 'STALE', tone: 'medium' };
  if (state !== 'retrying') return STATE_BADGES[state];
  return {
    ...STATE_BADGES.retrying,
    label: `ERROR ${site.consecutiveFailures}/${site.failuresBeforeAlert}`,
  };
}

export const CHECK_STATUS_BADGES: Record<CheckStatus | 'unknown', Badge> = {
  unknown: STATE_BADGES.unknown,
  ok: { label: 'HEALTHY', tone: 'good' },
  warning: { label: 'WARNING', tone: 'medium' },
  critical: { label: 'CRITICAL', tone: 'critical' },
};

export function uptimeCell({ uptime, belowThreshold }: Website): Cell {
  const cell = quantity(uptime, formatPercent);
  if (cell.kind !== 'quantity' || !belowThreshold) return cell;
  return { ...cell, text: `${cell.text} low`, tone: 'medium' };
}

/** In two units, such as "1 h 59 min", which `formatDuration` would call one hour. */
export function formatLength(milliseconds: number): string {
  if (milliseconds === 0) return '0 min';
  if (milliseconds < HOUR) return formatDuration(milliseconds);
  const [large, largeName, small, smallName] =
    milliseconds < DAY ? [HOUR, 'h', MINUTE, 'min'] : [DAY, 'd', HOUR, 'h'];
  const rest = Math.floor((milliseconds % large) / small);
  return `${Math.floor(milliseconds / large)} ${largeName}${rest ? ` ${rest} ${smallName}` : ''}`;
}

export function uptimeBadge({ percent, belowThreshold }: Uptime): Badge {
  if (percent === null) return { label: 'Unknown', tone: 'neutral' };
  const label = formatPercent(percent);
  return belowThreshold ? { label: `${label} low`, tone: 'medium' } : { label, tone: 'good' };
}

/** The error budget, such as "12 min left of 14 min" or "3 min over 14 min". */
export function budgetBadge({ budgetMs, budgetLeftMs }: Uptime): Badge {
  const budget = formatLength(budgetMs);
  if (budgetLeftMs === null) return { label: `${budget} allowed`, tone: 'neutral' };
  return budgetLeftMs < 0
    ? { label: `${formatLength(-budgetLeftMs)} over ${budget}`, tone: 'critical' }
    : { label: `${formatLength(budgetLeftMs)} left of ${budget}`, tone: 'neutral' };
}

/** One step of a timeline. */
export function periodBadge({ upMs, downMs }: UptimeTotals): Badge {
  if (upMs + downMs === 0) return { label: 'Unknown', tone: 'neutral' };
  if (downMs === 0) return { label: 'Up', tone: 'good' };
  return { label: `Down ${formatLength(downMs)}`, tone: upMs > downMs ? 'medium' : 'critical' };
}

export function gradeTone(grade: SecurityGrade): Tone {
  if (grade >= 'F') return 'critical';
  if (grade >= 'D') return 'high';
  return grade >= 'C' ? 'medium' : 'good';
}

export function gradeBadge(grade: SecurityGrade | null): Badge | null {
  return grade && { label: grade, tone: gradeTone(grade) };
}

/** The days that a certificate has left, such as "45 days". */
export function expiryBadge(expiresAt: string, now = new Date()): Badge {
  const days = Math.floor((Date.parse(expiresAt) - now.getTime()) / DAY);
  if (days < 0) return { label: 'Expired', tone: 'critical' };
  const label = days === 0 ? 'Under a day' : pluralise(days, 'day');
  if (days <= CERTIFICATE_CRITICAL_DAYS) return { label, tone: 'critical' };
  return { label, tone: days <= CERTIFICATE_WARNING_DAYS ? 'medium' : 'good' };
}

/** A certificate with a problem never looks well, however long it has left. */
export function certificateCell(site: Website, now = new Date()): Cell {
  const expiry = site.certificateExpiresAt ? expiryBadge(site.certificateExpiresAt, now) : null;
  const looksWell = !expiry || expiry.tone === 'good';
  return badge(site.certificateProblem && looksWell ? { label: 'Problem', tone: 'high' } : expiry);
}
