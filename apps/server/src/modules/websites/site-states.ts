import { setImmediate as nextTurn } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import {
  byWindow,
  uptimeOf,
  WINDOW_LENGTHS,
  type Outage,
  type Timeline,
  type Uptime,
  type UptimeWindow,
} from '@parapet/core';
import { In, IsNull, MoreThan, Not, Raw } from 'typeorm';
import { inChunks } from '../../platform/database/chunks';
import { Database } from '../../platform/database/database';
import type { Scope } from '../../platform/database/scope';
import type { Where } from '../../platform/database/table';
import { Clock } from '../../platform/time/clock';
import { SpanRow } from './history/history.entity';
import { readTimeline, readTotals } from './history/uptime-reader';
import { MaintenanceCalendar } from './maintenance/calendar';
import type { Opening } from './maintenance/openings';
import { isStale } from './schedule';
import { WebsiteRow } from './website.entity';

const LABEL_FIELDS = ['id', 'organisationId', 'name', 'url', 'tags'] as const;
const STATE_FIELDS = [
  ...LABEL_FIELDS,
  'state',
  'lastCheckedAt',
  'nextCheckAt',
  'responseTime',
  'timings',
  'statusCode',
  'certificateExpiresAt',
  'securityScore',
  'securityGrade',
  'uptimeThreshold',
  'spanUp',
  'spanFrom',
  'spanTo',
  'doubtSince',
] as const;
const READ_AT_ONCE = 250;

export type SiteLabel = Pick<WebsiteRow, (typeof LABEL_FIELDS)[number]>;

/** Its `state` is `unknown` while a check is long overdue. */
export type SiteState = Pick<WebsiteRow, (typeof STATE_FIELDS)[number]> & {
  uptimes: Record<UptimeWindow, Uptime>;
};

/** Reads many sites for those who publish their state, a few at a time, so that requests get turns. */
@Injectable()
export class SiteStates {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly calendar: MaintenanceCalendar,
  ) {}

  /** Those with these ids and, if asked, all that have a tag. */
  async labels(scope: Scope, ids: readonly string[], tagged: boolean): Promise<SiteLabel[]> {
    const where: Where<WebsiteRow> = [{ id: In(ids) }];
    if (tagged) where.push({ tags: Raw((column) => `${column} <> '[]'`) });
    const labels: SiteLabel[] = [];
    for await (const rows of this.rows(scope, where, LABEL_FIELDS)) labels.push(...rows);
    return labels;
  }

  /** Of every site in the scope, or of those with these ids. */
  async states(scope: Scope, ids?: readonly string[]): Promise<SiteState[]> {
    const states: SiteState[] = [];
    for await (const rows of this.rows(scope, ids ? { id: In(ids) } : {}, STATE_FIELDS)) {
      const now = this.clock.now();
      const totals = await readTotals(this.database.read(scope), rows, now);
      rows.forEach((site, index) => {
        const uptimes = byWindow((window) =>
          uptimeOf(totals[index]?.[window] ?? { upMs: 0, downMs: 0 }, window, site.uptimeThreshold),
        );
        states.push({ ...site, state: isStale(site, now) ? 'unknown' : site.state, uptimes });
      });
    }
    return states;
  }

  async timeline(scope: Scope, site: SiteState, now: Date): Promise<Timeline> {
    await nextTurn();
    return readTimeline(this.database.read(scope), site, '90d', now);
  }

  /** Of the last 90 days: those that last, then the latest that ended. */
  async outages(scope: Scope, ids: readonly string[], limit: number): Promise<Outage[]> {
    const spans = this.database.read(scope).of(SpanRow);
    const since = this.clock.now().getTime() - WINDOW_LENGTHS['90d'];
    const where = { up: false, websiteId: In(ids), toMs: MoreThan(since) };
    const options = { order: { startedAt: 'DESC' }, limit } as const;
    const lasting = await spans.find({ ...where, endedAt: IsNull() }, options);
    const ended = await spans.find({ ...where, endedAt: Not(IsNull()) }, options);
    return [...lasting, ...ended].slice(0, limit);
  }

  maintenance<Site extends SiteLabel>(sites: readonly Site[]): (Opening & { sites: Site[] })[] {
    return this.calendar.nextOpenings(sites, this.clock.now().getTime());
  }

  private async *rows(
    scope: Scope,
    where: Where<WebsiteRow>,
    fields: readonly (keyof WebsiteRow)[],
  ): AsyncIterable<WebsiteRow[]> {
    const table = this.database.read(scope).of(WebsiteRow);
    const columns = fields.map((field) => `row.${field}`);
    for (const ids of inChunks((await table.ids(where)).toSorted(), READ_AT_ONCE)) {
      await nextTurn();
      yield table
        .query({ id: In(ids) })
        .select(columns)
        .getMany();
    }
  }
}
