import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { In } from 'typeorm';
import { Database, type Transaction } from '../../platform/database/database';
import { newId } from '../../platform/database/row';
import { SYSTEM_SCOPE } from '../../platform/database/scope';
import { LiveBus } from '../../platform/live/live-bus';
import { Clock } from '../../platform/time/clock';
import { afterCheck, type Check, type Circumstances } from './after-check';
import { changedColumns } from './after-edit';
import { outcomesOf, type Probe } from './checks/outcome';
import { describeSites } from './describe';
import { FailureWaves } from './failure-waves';
import { writeHistory, type Transition } from './history/history-writer';
import { InspectionReports } from './inspection-reports';
import { MaintenanceCalendar } from './maintenance/calendar';
import { isStale } from './schedule';
import { WebsiteAlerts } from './website-alerts';
import { MonitoringLogRow, WebsiteRow } from './website.entity';

const GATHER_MS = 50;
// Small enough that no request waits long behind one write.
const BATCH_SIZE = 100;

export interface CheckResult extends Check {
  /** As it was when the check began. */
  site: WebsiteRow;
  /** Old news: it is logged, but says nothing of how the site is now. */
  overtaken: boolean;
}

interface Change extends Transition {
  logs: MonitoringLogRow[];
}

interface Batch {
  results: CheckResult[];
  stored: Promise<Map<CheckResult, Change>>;
}

function logsOf(site: WebsiteRow, probe: Probe, checkedAt: string): MonitoringLogRow[] {
  const { id: websiteId, name: websiteName, organisationId, classification } = site;
  const about = { websiteId, websiteName, organisationId, classification, checkedAt };
  return outcomesOf(probe).map((found) => ({ ...found, ...about, id: newId() }));
}

function isOutdated({ site, reported }: CheckResult, current: WebsiteRow): boolean {
  const heartbeatCameAfterAll =
    site.type === 'push' && !reported && current.nextCheckAt !== site.nextCheckAt;
  return current.revision !== site.revision || heartbeatCameAfterAll;
}

/** Stores the results of checks, many to a transaction, with the alerts that they cause. */
@Injectable()
export class CheckRecorder {
  private gathering: Batch | null = null;
  private watchingSince: string;

  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly alerts: WebsiteAlerts,
    private readonly reports: InspectionReports,
    private readonly calendar: MaintenanceCalendar,
    private readonly waves: FailureWaves,
    private readonly live: LiveBus,
  ) {
    this.watchingSince = clock.iso();
  }

  /** Resolves once committed. Null when the site was paused, moved or deleted meanwhile. */
  async record(result: CheckResult): Promise<MonitoringLogRow[] | null> {
    const batch = (this.gathering ??= this.openBatch());
    if (batch.results.push(result) === BATCH_SIZE) this.gathering = null;
    const changes = await batch.stored.catch((error: unknown) => {
      if (batch.results.length === 1) throw error;
      // One result that cannot be stored must not lose those of other sites.
      return this.database.write(SYSTEM_SCOPE, (tx) => this.store(tx, [result]));
    });
    return changes.get(result)?.logs ?? null;
  }

  private openBatch(): Batch {
    const results: CheckResult[] = [];
    const stored = sleep(GATHER_MS).then(() => {
      if (this.gathering?.results === results) this.gathering = null;
      return this.database.write(SYSTEM_SCOPE, (tx) => this.store(tx, results));
    });
    return { results, stored };
  }

  private circumstancesOf(site: WebsiteRow, startedAt: Date, now: Date): Circumstances {
    const { lastCheckedAt } = site;
    const maintenanceUntil = this.calendar.openUntil(site, now);
    const watched =
      lastCheckedAt !== null && lastCheckedAt >= this.watchingSince && !isStale(site, startedAt);
    if (!watched) return { now, maintenanceUntil, heldUntil: null };
    const interrupted = this.calendar.firstBetween(site, Date.parse(lastCheckedAt), now.getTime());
    return { now, maintenanceUntil, heldUntil: interrupted ?? now.getTime() };
  }

  private async store(tx: Transaction, results: CheckResult[]): Promise<Map<CheckResult, Change>> {
    const now = this.clock.now();
    // The clock was set back to before the start.
    if (now.toISOString() < this.watchingSince) this.watchingSince = now.toISOString();
    const rows = await tx.of(WebsiteRow).find({ id: In(results.map(({ site }) => site.id)) });
    const sites = new Map(rows.map((site) => [site.id, site]));
    const changes = new Map<CheckResult, Change>();
    for (const result of results) {
      const before = sites.get(result.site.id);
      if (!before || isOutdated(result, before)) continue;
      const transition = result.overtaken
        ? { before, after: before, ended: null }
        : afterCheck(before, result, this.circumstancesOf(before, result.startedAt, now));
      sites.set(before.id, transition.after);
      changes.set(result, { ...transition, logs: logsOf(before, result.probe, now.toISOString()) });
    }

    await tx.of(MonitoringLogRow).insertAll([...changes.values()].flatMap(({ logs }) => logs));
    await writeHistory(tx, [...changes.values()]);
    for (const [{ overtaken, probe }, { before, after, logs }] of changes) {
      if (overtaken) continue;
      await tx.of(WebsiteRow).updateRow(after, changedColumns(before, after));
      if (logs.length > 1 && after.state !== 'maintenance')
        await this.reports.store(tx, after, probe, logs);
      await this.alerts.follow(tx, before, after, logs);
    }
    await this.waves.follow(tx, [...changes.values()], now);
    await this.announce(tx, [...changes.values()], now);
    return changes;
  }

  private async announce(tx: Transaction, changes: Change[], now: Date): Promise<void> {
    const audiences = new Map(
      changes.map(({ after }) => [`${after.organisationId} ${after.classification}`, after]),
    );
    for (const audience of audiences.values())
      this.live.changed(tx, ['websites', 'monitoringLogs', 'outages'], audience);
    const news = changes
      .filter(({ before, after }) => before.state !== after.state)
      .map(({ after }) => after);
    for (const data of await describeSites(tx, news, now))
      this.live.publish(tx, { type: 'website_status_changed', data }, data);
  }
}
