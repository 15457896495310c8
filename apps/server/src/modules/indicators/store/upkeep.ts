import { setImmediate as nextTurn } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { LessThanOrEqual, MoreThan } from 'typeorm';
import { Database, type Transaction } from '../../../platform/database/database';
import { organisationScope, SYSTEM_SCOPE } from '../../../platform/database/scope';
import { Organisations } from '../../../platform/access/organisations';
import { Jobs, type JobQueue } from '../../../platform/jobs/jobs';
import { LiveBus } from '../../../platform/live/live-bus';
import { Clock } from '../../../platform/time/clock';
import { Routines } from '../../../platform/time/routines';
import { IndicatorRow } from '../indicator.entity';
import { Matching } from '../matching/matching';
import { Rulings } from '../quality/rulings';
import { Assessor } from './assessor';
import { writeIndexRows } from './index-rows';
import { Versions, visibleIn } from './versions';

const VALUES_A_WRITE = 500;
const VALUES_A_SCAN = 2000;
const AGEING_EVERY_MS = 5000;

interface Reconsideration {
  rescan: boolean;
  /** Values whose rows a rescan cannot tell to be out of date. */
  values: string[];
}

/** Keeps the listed rows in step with what changes an indicator other than its claims: time and rulings. */
@Injectable()
export class Upkeep {
  private readonly queue: JobQueue<Reconsideration>;

  constructor(
    private readonly database: Database,
    private readonly organisations: Organisations,
    private readonly versions: Versions,
    private readonly assessor: Assessor,
    private readonly rulings: Rulings,
    private readonly matching: Matching,
    private readonly live: LiveBus,
    private readonly clock: Clock,
    jobs: Jobs,
    routines: Routines,
  ) {
    this.queue = jobs.register<Reconsideration>({
      name: 'reconsider indicators',
      run: ({ payload, signal }) =>
        versions.inTurn(async (version) => {
          await this.refresh(payload.values, version);
          if (payload.rescan) await this.rescan(version, signal);
          await this.matching.tellTheUntold(signal);
        }),
    });
    routines.every('ageing of indicators', AGEING_EVERY_MS, (signal) => this.age(signal));
  }

  /** A value that is already in the logs may have become active. With `rescan`, rulings have changed. */
  async reconsider(tx: Transaction, rescan: boolean, values: string[] = []): Promise<void> {
    if (rescan) tx.afterCommit(() => this.rulings.forget());
    const asOperator = organisationScope((await this.organisations.operator()).id);
    const key = values.length > 0 ? undefined : String(rescan);
    await this.queue.enqueue(tx.within(asOperator), { rescan, values }, { key });
  }

  /** So that whoever marks a value sees it in the list at once, unless a load is under way. */
  async refreshNow(values: readonly string[]): Promise<void> {
    if (!this.versions.isBusy)
      await this.versions.inTurn((version) => this.refresh(values, version));
  }

  private async refresh(values: readonly string[], version: number): Promise<void> {
    if (values.length === 0) return;
    const dossier = await this.assessor.dossier(SYSTEM_SCOPE, values);
    await this.database.write(SYSTEM_SCOPE, async (tx) => {
      await writeIndexRows(tx, dossier, values, version);
      this.live.changed(tx, ['indicators'], { organisationId: null });
    });
  }

  private async age(signal: AbortSignal): Promise<void> {
    const due = async (version: number): Promise<string[]> => {
      const where = { changesAt: LessThanOrEqual(this.clock.iso()), ...visibleIn(version) };
      const rows = await this.database
        .read(SYSTEM_SCOPE)
        .of(IndicatorRow)
        .find(where, { limit: VALUES_A_WRITE });
      return rows.map(({ ioc }) => ioc);
    };
    // A turn for each part, so that a load does not wait for a million rows to age.
    while (
      !signal.aborted &&
      !this.versions.isBusy &&
      (await due(await this.versions.published())).length > 0
    )
      await this.versions.inTurn(async (version) => this.refresh(await due(version), version));
  }

  /** Refreshes every value that may have had a ruling, or has one now. */
  private async rescan(version: number, signal: AbortSignal): Promise<void> {
    const book = await this.rulings.book();
    const table = this.database.read(SYSTEM_SCOPE).of(IndicatorRow);
    type Scanned = Pick<IndicatorRow, 'ioc' | 'type' | 'status' | 'organisationId' | 'shadowedBy'>;
    for (let after: string | undefined = ''; after !== undefined;) {
      signal.throwIfAborted();
      const rows: Scanned[] = await table
        .query({ ioc: MoreThan(after) })
        .select(['ioc', 'type', 'status', '"organisationId"', '"shadowedBy"'])
        .orderBy('row.ioc')
        .limit(VALUES_A_SCAN)
        .getRawMany();
      const isTouched = ({
        ioc: value,
        type,
        status,
        organisationId,
        shadowedBy,
      }: Scanned): boolean =>
        status !== 'active' ||
        shadowedBy !== '' ||
        book.on(organisationId, { type, value }) !== undefined ||
        book.dissenters({ type, value }).length > 0;
      after = rows.at(-1)?.ioc;
      // The last value's other rows may lie beyond the limit.
      const touched = rows.filter((row) => isTouched(row) || row.ioc === after);
      await this.refresh(
        touched.map(({ ioc }) => ioc),
        version,
      );
      await nextTurn();
    }
  }
}
