import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { In } from 'typeorm';
import { Database, type Transaction } from '../../platform/database/database';
import { newId } from '../../platform/database/row';
import { SYSTEM_SCOPE } from '../../platform/database/scope';
import { LiveBus } from '../../platform/live/live-bus';
import { Clock } from '../../platform/time/clock';
import type { Probe } from './checks/probe';
import { WebsiteAlerts } from './website-alerts';
import { afterCheck, changedColumns, websiteOf } from './website-state';
import { MonitoringLogRow, WebsiteRow } from './website.entity';

const GATHER_MS = 50;
// Small enough that no request waits long behind one write.
const BATCH_SIZE = 100;

export interface CheckResult {
  websiteId: string;
  revision: number;
  startedAt: Date;
  /** Old news: it is logged, but says nothing of how the site is now. */
  overtaken: boolean;
  probe: Probe;
}

interface Change {
  before: WebsiteRow;
  after: WebsiteRow;
  logs: MonitoringLogRow[];
}

interface Batch {
  results: CheckResult[];
  stored: Promise<Map<CheckResult, Change>>;
}

function logsOf(
  site: WebsiteRow,
  { uptime, ssl, security }: Probe,
  checkedAt: string,
): MonitoringLogRow[] {
  const { id: websiteId, name: websiteName, organisationId, classification } = site;
  const about = { websiteId, websiteName, organisationId, classification, checkedAt };
  return [uptime, ssl, security].flatMap((found) =>
    found ? { ...found, ...about, id: newId() } : [],
  );
}

/** Stores the results of checks, many to a transaction, with the alerts that they cause. */
@Injectable()
export class CheckRecorder {
  private gathering: Batch | null = null;

  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly alerts: WebsiteAlerts,
    private readonly live: LiveBus,
  ) {}

  /** Resolves once committed. Null when the site was paused, moved or deleted meanwhile. */
  async record(result: CheckResult): Promise<MonitoringLogRow[] | null> {
    const batch = (this.gathering ??= this.openBatch());
    if (batch.results.push(result) === BATCH_SIZE) this.gathering = null;
    return (await batch.stored).get(result)?.logs ?? null;
  }

  private openBatch(): Batch {
    const results: CheckResult[] = [];
    const stored = sleep(GATHER_MS).then(() => {
      if (this.gathering?.results === results) this.gathering = null;
      return this.database.write(SYSTEM_SCOPE, (tx) => this.store(tx, results));
    });
    return { results, stored };
  }

  private async store(tx: Transaction, results: CheckResult[]): Promise<Map<CheckResult, Change>> {
    const now = this.clock.now();
    const rows = await tx
      .of(WebsiteRow)
      .find({ id: In(results.map(({ websiteId }) => websiteId)) });
    const sites = new Map(rows.map((site) => [site.id, site]));
    const changes = new Map<CheckResult, Change>();
    for (const result of results) {
      const before = sites.get(result.websiteId);
      if (before?.revision !== result.revision) continue;
      const after = result.overtaken
        ? before
        : afterCheck(before, result.probe, result.startedAt, now);
      sites.set(after.id, after);
      changes.set(result, { before, after, logs: logsOf(after, result.probe, now.toISOString()) });
    }

    await tx.of(MonitoringLogRow).insertAll([...changes.values()].flatMap(({ logs }) => logs));
    for (const [{ overtaken }, { before, after, logs }] of changes) {
      this.live.changed(tx, ['websites', 'monitoringLogs'], after);
      if (overtaken) continue;
      await tx.of(WebsiteRow).update({ id: after.id }, changedColumns(before, after));
      await this.alerts.follow(tx, before, after, logs);
      if (before.status !== after.status || !before.lastCheckedAt) {
        this.live.publish(
          tx,
          { type: 'website_status_changed', data: websiteOf(after, now) },
          after,
        );
      }
    }
    return changes;
  }
}
