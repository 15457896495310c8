import { Injectable } from '@nestjs/common';
import {
  api,
  SEVERITIES,
  DAY,
  statusAfter,
  type Alert,
  type AlertAction,
  type AlertDetail,
  type AlertFilters,
  type Page,
  type PageQuery,
  type Verdict,
} from '@parapet/core';
import { In, IsNull, LessThan } from 'typeorm';
import { Audit } from '../../platform/audit/audit';
import { Database, type Transaction } from '../../platform/database/database';
import { SYSTEM_SCOPE, type Scope } from '../../platform/database/scope';
import type { Where } from '../../platform/database/table';
import { Refusal } from '../../platform/http/refusal';
import { Metrics } from '../../platform/metrics/metrics';
import { Series } from '../../platform/metrics/series';
import { Clock } from '../../platform/time/clock';
import { Retention } from '../../platform/time/retention';
import { AlertEvidenceRow, AlertRow } from './alert.entity';
import { AlertsService } from './alerts.service';
import { recommendationsFor } from './recommendations';

const CLOSED_KEPT_FOR = 3 * 365 * DAY;
const UNCLOSED = { status: In(['open', 'acknowledged']) };

export function filteredBy({ status, region }: AlertFilters): Where<AlertRow> {
  const place = region ? { region } : {};
  if (status === 'all') return place;
  return { ...place, ...(status === 'unclosed' ? UNCLOSED : { status }) };
}

/** What analysts see of alerts, and do with them. */
@Injectable()
export class TriageService {
  constructor(
    private readonly database: Database,
    private readonly alerts: AlertsService,
    private readonly audit: Audit,
    private readonly clock: Clock,
    metrics: Metrics,
    series: Series,
    retention: Retention,
  ) {
    metrics.register('activeThreats', (scope) => database.read(scope).of(AlertRow).count(UNCLOSED));
    metrics.register('criticalThreats', (scope) =>
      database
        .read(scope)
        .of(AlertRow)
        .count({ ...UNCLOSED, severity: 'critical' }),
    );
    series.register(async (scope) => {
      const counts = await database.read(scope).of(AlertRow).countBy('severity', UNCLOSED);
      return [
        {
          name: 'parapet_open_alerts',
          help: 'Alerts that are not closed, by severity',
          samples: SEVERITIES.map((level) => [`severity="${level}"`, counts.get(level) ?? 0]),
        },
      ];
    });
    retention.register('alerts', () =>
      database.write(SYSTEM_SCOPE, (tx) =>
        tx.of(AlertRow).delete({ closedAt: LessThan(clock.iso(-CLOSED_KEPT_FOR)) }),
      ),
    );
  }

  list(scope: Scope, query: PageQuery & AlertFilters): Promise<Page<Alert>> {
    return this.database.read(scope).of(AlertRow).page(api.alerts.list, query, filteredBy(query));
  }

  async get(scope: Scope, id: string): Promise<AlertDetail> {
    const records = this.database.read(scope);
    const alert = await records.of(AlertRow).get(id, 'alert');
    const copies = await records
      .of(AlertEvidenceRow)
      .find({ alertId: id }, { order: { id: 'ASC' } });
    const evidence = copies
      .flatMap(({ events }) => events)
      .sort((a, b) => Date.parse(a['@timestamp']) - Date.parse(b['@timestamp']));
    return { ...alert, evidence, recommendations: recommendationsFor(alert.category) };
  }

  acknowledge(scope: Scope, id: string): Promise<Alert> {
    const by = { acknowledgedAt: this.clock.iso(), acknowledgedBy: scope.actor.name };
    return this.act(scope, id, 'acknowledge', by);
  }

  close(scope: Scope, id: string, verdict: Verdict): Promise<Alert> {
    const by = { closedAt: this.clock.iso(), closedBy: scope.actor.name };
    return this.act(scope, id, 'close', { ...by, verdict });
  }

  reopen(scope: Scope, id: string): Promise<Alert> {
    return this.act(scope, id, 'reopen', {
      verdict: null,
      closedAt: null,
      closedBy: null,
      acknowledgedAt: null,
      acknowledgedBy: null,
    });
  }

  private act(
    scope: Scope,
    id: string,
    action: AlertAction,
    effects: Partial<AlertRow>,
  ): Promise<Alert> {
    return this.database.write(scope, async (tx) => {
      const alert = await tx.of(AlertRow).get(id, 'alert');
      const status = statusAfter(alert.status, action);
      if (!status) throw Refusal.conflict(`Cannot ${action} this alert: it is ${alert.status}`);
      if (action === 'reopen') await this.ensureNoSuccessor(tx, alert);

      const changes = { ...effects, status, updatedAt: this.clock.iso() };
      await tx.of(AlertRow).update({ id }, changes);
      const target = { ...alert, name: alert.title };
      await this.audit.record(tx, `alert.${action}`, target, {
        verdict: effects.verdict ?? undefined,
      });
      const changed = { ...alert, ...changes };
      await this.alerts.announce(tx, [changed]);
      return changed;
    });
  }

  private async ensureNoSuccessor(tx: Transaction, { cause }: AlertRow): Promise<void> {
    const successor = await tx.of(AlertRow).findOne({ cause, closedAt: IsNull() });
    if (successor) {
      throw Refusal.conflict(`The same cause already has an unclosed alert: ${successor.id}`);
    }
  }
}
