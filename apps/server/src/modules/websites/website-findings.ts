import { targetOf, type SecurityEvent } from '@parapet/core';
import type { Cause, Finding } from '../alerts/finding';
import type { MonitoringLogRow, WebsiteRow } from './website.entity';

export function causeOf({ organisationId, id }: WebsiteRow, detector: string): Cause {
  return { organisationId, detector, key: id };
}

export function evidenceOf(site: WebsiteRow, log: MonitoringLogRow): SecurityEvent {
  return {
    '@timestamp': log.checkedAt,
    'event.id': log.id,
    'event.dataset': `website.${log.checkType}`,
    'event.outcome': 'failure',
    message: log.errorMessage ?? undefined,
    'url.domain': targetOf(site.url)?.host,
    'url.full': site.url || undefined,
    'http.response.status_code': log.statusCode ?? undefined,
  };
}

type Basis = Omit<Finding, 'title' | 'description' | 'severity' | 'category'>;

/** What every finding about a website has in common. `earlier` is oldest first. */
export function basisOf(
  site: WebsiteRow,
  detector: string,
  log: MonitoringLogRow,
  earlier: MonitoringLogRow[] = [],
): Basis {
  const logs = [...earlier, log];
  return {
    ...causeOf(site, detector),
    classification: site.classification,
    tags: site.tags,
    count: logs.length,
    firstSeen: (earlier[0] ?? log).checkedAt,
    lastSeen: log.checkedAt,
    target: site.type === 'http' ? new URL(site.url).host : (targetOf(site.url)?.host ?? site.name),
    signature: `${log.checkType} check`,
    evidence: logs.map((one) => evidenceOf(site, one)),
  };
}
