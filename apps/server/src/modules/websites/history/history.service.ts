import { Injectable } from '@nestjs/common';
import {
  api,
  DAY,
  HOUR,
  type Outage,
  type Page,
  type PageQuery,
  type Timeline,
  type UptimeWindow,
  type WebsiteHistory,
} from '@parapet/core';
import { LessThan, MoreThanOrEqual } from 'typeorm';
import { Database, type Records } from '../../../platform/database/database';
import type { Scope } from '../../../platform/database/scope';
import { Clock } from '../../../platform/time/clock';
import { Retention } from '../../../platform/time/retention';
import { MonitoringLogRow, WebsiteRow } from '../website.entity';
import { RollupRow, SpanRow } from './history.entity';
import { timelineStart } from './spans';
import { emptyTally, latencyPoint, withCheck, type Step, type Tally } from './tally';
import { readTimeline } from './uptime-reader';

const SPANS_KEPT_FOR = 366 * DAY;
const ROLLUPS_KEPT_FOR: Record<Step, number> = { hour: 7 * DAY + HOUR, day: 91 * DAY };
// A day of checks a minute apart, and some retries.
const MAX_SINGLE_CHECKS = 2000;

interface Latency {
  step: WebsiteHistory['step'];
  tallies: Tally[];
}

async function rolledUp(
  records: Records,
  site: WebsiteRow,
  step: Step,
  from: number,
): Promise<Latency> {
  const rows = await records
    .of(RollupRow)
    .find(
      { websiteId: site.id, step, fromMs: MoreThanOrEqual(from) },
      { order: { fromMs: 'ASC' } },
    );
  const running = site.tallies?.[step];
  const ended = rows
    .map(({ tally }) => tally)
    .filter((tally) => !running || tally.from < running.from);
  return { step, tallies: running && running.from >= from ? [...ended, running] : ended };
}

/** Every check of the day while their logs are all still there, and otherwise its hours. */
async function lastDay(records: Records, site: WebsiteRow, from: number): Promise<Latency> {
  const hours = await rolledUp(records, site, 'hour', from);
  const logs = await records.of(MonitoringLogRow).find(
    {
      websiteId: site.id,
      checkType: 'uptime',
      checkedAt: MoreThanOrEqual(new Date(from).toISOString()),
    },
    { order: { checkedAt: 'ASC' }, limit: MAX_SINGLE_CHECKS },
  );
  if (logs.length < hours.tallies.reduce((sum, { checks }) => sum + checks, 0)) return hours;
  return {
    step: 'check',
    tallies: logs.map((log) => withCheck(emptyTally(Date.parse(log.checkedAt)), log)),
  };
}

@Injectable()
export class HistoryService {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    retention: Retention,
  ) {
    retention.register('website history', () => this.prune());
  }

  async history(scope: Scope, id: string, window: UptimeWindow): Promise<WebsiteHistory> {
    const [records, now] = [this.database.read(scope), this.clock.now()];
    const site = await records.of(WebsiteRow).get(id, 'website');
    const from = timelineStart(window, now.getTime());
    const { step, tallies } = await (window === '24h'
      ? lastDay(records, site, from)
      : rolledUp(records, site, window === '7d' ? 'hour' : 'day', from));
    return {
      from: new Date(from).toISOString(),
      to: now.toISOString(),
      step,
      latency: tallies.map(latencyPoint),
      timeline: await readTimeline(records, site, window, now),
    };
  }

  async timeline(scope: Scope, id: string, window: UptimeWindow): Promise<Timeline> {
    const records = this.database.read(scope);
    return readTimeline(
      records,
      await records.of(WebsiteRow).get(id, 'website'),
      window,
      this.clock.now(),
    );
  }

  outages(scope: Scope, query: PageQuery & { websiteId?: string }): Promise<Page<Outage>> {
    const { websiteId } = query;
    const where = { up: false, ...(websiteId && { websiteId }) };
    return this.database.read(scope).of(SpanRow).page(api.outages.list, query, where);
  }

  private async prune(): Promise<void> {
    const now = this.clock.now().getTime();
    await this.database.deleteGradually(SpanRow, { toMs: LessThan(now - SPANS_KEPT_FOR) });
    for (const step of ['hour', 'day'] as const)
      await this.database.deleteGradually(RollupRow, {
        step,
        fromMs: LessThan(now - ROLLUPS_KEPT_FOR[step]),
      });
  }
}
