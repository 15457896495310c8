import { Injectable } from '@nestjs/common';
import { MAX_EVIDENCE_EVENTS, pluralise, type SecurityEvent } from '@parapet/core';
import { LessThanOrEqual } from 'typeorm';
import type { Transaction } from '../../platform/database/database';
import { AlertsService } from '../alerts/alerts.service';
import type { Cause, Finding } from '../alerts/finding';
import { MonitoringLogRow, type WebsiteRow } from './website.entity';

const OUTAGE = 'website-availability';
const CERTIFICATE = 'website-certificate';

function causeOf({ organisationId, id }: WebsiteRow, detector: string): Cause {
  return { organisationId, detector, key: id };
}

function evidenceOf(site: WebsiteRow, log: MonitoringLogRow): SecurityEvent {
  return {
    '@timestamp': log.checkedAt,
    'event.id': log.id,
    'event.dataset': `website.${log.checkType}`,
    'event.outcome': 'failure',
    message: log.errorMessage ?? undefined,
    'url.domain': new URL(site.url).hostname,
    'url.full': site.url,
    'http.response.status_code': log.statusCode ?? undefined,
  };
}

type Basis = Omit<Finding, 'title' | 'description' | 'severity' | 'category'>;

/** `earlier` is oldest first. */
function basisOf(
  site: WebsiteRow,
  detector: string,
  log: MonitoringLogRow,
  earlier: MonitoringLogRow[] = [],
): Basis {
  const logs = [...earlier, log];
  return {
    ...causeOf(site, detector),
    classification: site.classification,
    count: logs.length,
    firstSeen: (earlier[0] ?? log).checkedAt,
    lastSeen: log.checkedAt,
    target: new URL(site.url).host,
    signature: `${log.checkType} check`,
    evidence: logs.map((one) => evidenceOf(site, one)),
  };
}

/** Keeps a website's two alerts in step with its state. */
@Injectable()
export class WebsiteAlerts {
  constructor(private readonly alerts: AlertsService) {}

  /** `logs` are those of the check that made the change, already stored. An edit has none. */
  async follow(
    tx: Transaction,
    before: WebsiteRow,
    site: WebsiteRow,
    logs: MonitoringLogRow[] = [],
  ): Promise<void> {
    if (before.outageAlerted && !site.outageAlerted) {
      await this.alerts.clear(tx, causeOf(site, OUTAGE));
    }
    if (before.certificateAlerted && !site.certificateAlerted) {
      await this.alerts.clear(tx, causeOf(site, CERTIFICATE));
    }
    for (const log of logs) {
      if (log.checkType === 'uptime' && site.outageAlerted)
        await this.outage(tx, before, site, log);
      if (log.checkType === 'ssl' && site.certificateAlerted)
        await this.certificate(tx, before, site, log);
    }
  }

  async clearAll(tx: Transaction, site: WebsiteRow): Promise<void> {
    for (const detector of [OUTAGE, CERTIFICATE])
      await this.alerts.clear(tx, causeOf(site, detector));
  }

  private async outage(
    tx: Transaction,
    before: WebsiteRow,
    site: WebsiteRow,
    log: MonitoringLogRow,
  ): Promise<void> {
    const earlier = before.outageAlerted ? [] : await this.earlierFailures(tx, site, log);
    const failures = pluralise(site.consecutiveFailures, 'check');
    await this.alerts.raise(tx, [
      {
        ...basisOf(site, OUTAGE, log, earlier),
        title: `${site.name} is down`,
        description: `${site.url} has failed ${failures} in a row. ${log.errorMessage}.`,
        severity: 'high',
        category: 'outage',
        updateOnly: before.outageAlerted,
      },
    ]);
  }

  private async earlierFailures(
    tx: Transaction,
    site: WebsiteRow,
    log: MonitoringLogRow,
  ): Promise<MonitoringLogRow[]> {
    const newestFirst = await tx.of(MonitoringLogRow).find(
      {
        websiteId: site.id,
        checkType: 'uptime',
        status: 'critical',
        checkedAt: LessThanOrEqual(log.checkedAt),
        id: LessThanOrEqual(log.id),
      },
      {
        order: { checkedAt: 'DESC', id: 'DESC' },
        limit: Math.min(site.consecutiveFailures, MAX_EVIDENCE_EVENTS),
      },
    );
    return newestFirst.slice(1).reverse();
  }

  private async certificate(
    tx: Transaction,
    before: WebsiteRow,
    site: WebsiteRow,
    log: MonitoringLogRow,
  ): Promise<void> {
    const critical = log.status === 'critical';
    const isNews =
      !before.certificateAlerted || (critical && before.certificateAlerted !== 'critical');
    if (!isNews && site.certificateProblem === before.certificateProblem) return;
    await this.alerts.raise(tx, [
      {
        ...basisOf(site, CERTIFICATE, log),
        title: `The certificate of ${site.name} needs attention`,
        description: log.findings.map(({ problem, fix }) => `${problem}. ${fix}`).join(' '),
        severity: critical ? 'high' : 'medium',
        category: 'certificate',
        updateOnly: !isNews,
      },
    ]);
  }
}
