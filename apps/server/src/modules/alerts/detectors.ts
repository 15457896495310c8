import { Injectable } from '@nestjs/common';
import {
  api,
  DETECTOR_KINDS,
  type Detector,
  type DetectorInfo,
  type DetectorTally,
  type Page,
  type PageQuery,
} from '@parapet/core';
import { In, type FindOptionsWhere } from 'typeorm';
import { inChunks } from '../../platform/database/chunks';
import { Database } from '../../platform/database/database';
import { pageInMemory } from '../../platform/database/page-in-memory';
import type { Scope } from '../../platform/database/scope';
import { Clock } from '../../platform/time/clock';
import { AlertRow } from './alert.entity';
import { UNSUPPRESSED } from './filters';

/** A module's detectors. It may leave out those that are off, unless they are among `alerted`. */
export type DetectorLister = (
  scope: Scope,
  alerted: ReadonlySet<string>,
) => Promise<DetectorInfo[]> | DetectorInfo[];

export const NO_TALLY: DetectorTally = {
  alerts: 0,
  active: 0,
  hits: 0,
  blocked: 0,
  truePositives: 0,
  falsePositives: 0,
  benign: 0,
  judged: 0,
  precision: null,
  lastAlertAt: null,
  lastHitAt: null,
};

// Beyond this, reading every detector's figures is cheaper than naming each.
const MAX_NAMED = 500;

const countWhere = (condition: string): string => `COUNT(*) FILTER (WHERE ${condition})`;

const STOPPED_SQL = '("row"."blocked" OR "row"."containedAt" IS NOT NULL)';

const FIGURES = {
  alerts: 'COUNT(*)',
  active: countWhere('"row"."closedAt" IS NULL'),
  hits: 'SUM("row"."count")',
  blocked: countWhere(STOPPED_SQL),
  truePositives: countWhere(`"row"."verdict" = 'true'`),
  falsePositives: countWhere(`"row"."verdict" = 'false'`),
  benign: countWhere(`"row"."verdict" = 'benign'`),
};
type Counts = Record<keyof typeof FIGURES, number>;
type Times = Record<'lastAlertAt' | 'lastHitAt', string>;

/** A benign alert was right about what happened, so only a false positive counts against. */
function tallyOf(raw: Counts & Times): DetectorTally {
  const names = Object.keys(FIGURES) as (keyof Counts)[];
  const counts = Object.fromEntries(names.map((name) => [name, Number(raw[name])])) as Counts;
  const right = counts.truePositives + counts.benign;
  const judged = right + counts.falsePositives;
  return {
    ...counts,
    judged,
    precision: judged > 0 ? right / judged : null,
    lastAlertAt: raw.lastAlertAt,
    lastHitAt: raw.lastHitAt,
  };
}

function unlisted(id: string): DetectorInfo {
  const kind = DETECTOR_KINDS.find((one) => id.startsWith(`${one}:`)) ?? 'other';
  return { id, name: id, kind, status: 'unlisted', note: 'Known only by its alerts', path: null };
}

/** Everything that opens alerts, and how analysts have judged it. */
@Injectable()
export class Detectors {
  private readonly listers: DetectorLister[] = [];

  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
  ) {}

  register(lister: DetectorLister): void {
    this.listers.push(lister);
  }

  /** By id: those that modules list, and these whether they do or not. */
  async describe(scope: Scope, ids: Iterable<string>): Promise<Map<string, DetectorInfo>> {
    const alerted = new Set(ids);
    const known = new Map([...alerted].map((id) => [id, unlisted(id)]));
    for (const lister of this.listers)
      for (const info of await lister(scope, alerted)) known.set(info.id, info);
    return known;
  }

  /** By id. A detector with no alerts is absent. */
  tallies(scope: Scope, ids?: readonly string[]): Promise<Map<string, DetectorTally>> {
    return this.talliesWhere(scope, ids && ids.length <= MAX_NAMED ? { detector: In(ids) } : {});
  }

  /** How analysts have judged these alerts, whichever detectors opened them. */
  async judgementOf(
    scope: Scope,
    alertIds: readonly string[],
  ): Promise<Pick<DetectorTally, 'judged' | 'precision'>> {
    let [judged, wrong] = [0, 0];
    for (const ids of inChunks(alertIds)) {
      for (const tally of (await this.talliesWhere(scope, { id: In(ids) })).values()) {
        judged += tally.judged;
        wrong += tally.falsePositives;
      }
    }
    return { judged, precision: judged > 0 ? (judged - wrong) / judged : null };
  }

  /** How many alerts name each list of techniques. */
  async byTechniques(scope: Scope): Promise<{ techniques: string[]; alerts: number }[]> {
    const counts = await this.database.read(scope).of(AlertRow).countBy('techniques', UNSUPPRESSED);
    return [...counts].map(([list, alerts]) => ({
      techniques: JSON.parse(list) as string[],
      alerts,
    }));
  }

  async list(scope: Scope, query: PageQuery): Promise<Page<Detector>> {
    return pageInMemory(await this.all(scope), api.alerts.detectors.list, query, this.clock.now());
  }

  /** With the figures of some of their alerts. */
  async all(scope: Scope, where: FindOptionsWhere<AlertRow> = {}): Promise<Detector[]> {
    const tallies = await this.talliesWhere(scope, where);
    const known = await this.describe(scope, tallies.keys());
    return [...known.values()].map((info) => ({ ...info, ...(tallies.get(info.id) ?? NO_TALLY) }));
  }

  private async talliesWhere(
    scope: Scope,
    where: FindOptionsWhere<AlertRow>,
  ): Promise<Map<string, DetectorTally>> {
    const rows = this.database
      .read(scope)
      .of(AlertRow)
      .query({ ...where, ...UNSUPPRESSED })
      .select('row.detector', 'id')
      .addSelect('MAX(row.detectedAt)', 'lastAlertAt')
      .addSelect('MAX(row.lastSeen)', 'lastHitAt')
      .groupBy('row.detector');
    for (const [name, sql] of Object.entries(FIGURES)) rows.addSelect(sql, name);
    const counted = await rows.getRawMany<Counts & Times & { id: string }>();
    return new Map(counted.map((raw) => [raw.id, tallyOf(raw)]));
  }
}
