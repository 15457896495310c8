import {
  byWindow,
  DAY,
  UPTIME_WINDOWS,
  WINDOW_LENGTHS,
  type Timeline,
  type UptimeTotals,
  type UptimeWindow,
} from '@parapet/core';
import { Between, In, MoreThan } from 'typeorm';
import { inChunks } from '../../../platform/database/chunks';
import type { Records } from '../../../platform/database/database';
import { WebsiteRow } from '../website.entity';
import { SpanRow } from './history.entity';
import {
  addSpan,
  MAX_CLOCK_CORRECTION,
  openSpan,
  timelineOf,
  timelineStart,
  type Span,
  type Watch,
} from './spans';

export type WindowTotals = Record<UptimeWindow, UptimeTotals>;
type Watched = Watch & Pick<WebsiteRow, 'id'>;

/** SQL for how much of a span lies after `start`. */
function lengthSince(start: number, from: string, to: string): string {
  return `CASE WHEN ${to} <= ${start} THEN 0 WHEN ${from} > ${start} THEN ${to} - ${from} ELSE ${to} - ${start} END`;
}

/** The one span of a site that the table does not hold yet. */
function unstoredSpans(site: Watch): Span[] {
  const span = openSpan(site);
  return span?.up ? [span] : [];
}

/** The observed time of each site in every window that ends now, in the order of `sites`. */
export async function readTotals(
  records: Records,
  sites: readonly Watched[],
  now: Date,
): Promise<WindowTotals[]> {
  const starts = byWindow((window) => now.getTime() - WINDOW_LENGTHS[window]);
  const totals = new Map(
    sites.map((site) => [
      site.id,
      byWindow((window) => {
        const sums = { upMs: 0, downMs: 0 };
        for (const span of unstoredSpans(site)) addSpan(sums, span, starts[window]);
        return sums;
      }),
    ]),
  );
  for (const ids of inChunks([...totals.keys()])) {
    const query = records
      .of(SpanRow)
      .query({
        websiteId: In(ids),
        toMs: Between(starts['90d'], now.getTime() + MAX_CLOCK_CORRECTION),
      })
      .select('row.websiteId', 'id')
      .addSelect('row.up', 'up')
      .groupBy('row.websiteId')
      .addGroupBy('row.up');
    for (const window of UPTIME_WINDOWS)
      query.addSelect(
        `SUM(${lengthSince(starts[window], '"row"."fromMs"', '"row"."toMs"')})`,
        window,
      );
    for (const sums of await query.getRawMany<
      { id: string; up: boolean } & Record<UptimeWindow, number>
    >()) {
      const ofSite = totals.get(sums.id);
      if (ofSite)
        for (const window of UPTIME_WINDOWS)
          ofSite[window][sums.up ? 'upMs' : 'downMs'] += Number(sums[window]);
    }
  }
  return sites.flatMap(({ id }) => totals.get(id) ?? []);
}

export async function readTimeline(
  records: Records,
  site: Watched,
  window: UptimeWindow,
  now: Date,
): Promise<Timeline> {
  const stored = await records
    .of(SpanRow)
    .query({ websiteId: site.id, toMs: MoreThan(timelineStart(window, now.getTime())) })
    .select('row.fromMs', 'from')
    .addSelect('row.toMs', 'to')
    .addSelect('row.up', 'up')
    .getRawMany<Span>();
  return timelineOf([...stored, ...unstoredSpans(site)], window, now.getTime());
}

/** Of the last 24 hours. Each site counts once, however long it has been watched. */
export async function readMeanUptime(records: Records, now: Date): Promise<number | null> {
  const start = now.getTime() - DAY;
  const length = lengthSince(start, '"fromMs"', '"toMs"');
  // Joined to the sites in scope, so it needs no scope of its own.
  const stored = `(SELECT "websiteId", SUM(CASE WHEN up THEN ${length} ELSE 0 END) AS up, SUM(${length}) AS seen FROM uptime_spans WHERE "toMs" BETWEEN ${start} AND ${now.getTime() + MAX_CLOCK_CORRECTION} GROUP BY "websiteId")`;
  const open = `CASE WHEN "row"."spanUp" THEN ${lengthSince(start, '"row"."spanFrom"', '"row"."spanTo"')} ELSE 0 END`;
  const mean = await records
    .of(WebsiteRow)
    .query()
    .leftJoin(stored, 'spans', 'spans."websiteId" = "row"."id"')
    .select(
      `AVG(100.0 * (${open} + COALESCE(spans.up, 0)) / NULLIF(${open} + COALESCE(spans.seen, 0), 0))`,
      'percent',
    )
    .getRawOne<{ percent: number | null }>();
  return mean?.percent ?? null;
}
