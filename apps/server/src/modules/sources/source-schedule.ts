import { Injectable } from '@nestjs/common';
import { SECOND } from '@parapet/core';
import { IsNull, LessThanOrEqual } from 'typeorm';
import { Database, type Transaction } from '../../platform/database/database';
import { organisationScope, SYSTEM_SCOPE } from '../../platform/database/scope';
import { Jobs, type JobQueue } from '../../platform/jobs/jobs';
import { Clock } from '../../platform/time/clock';
import { Routines, type Routine } from '../../platform/time/routines';
import { SourceFailure } from './source-failure';
import { SourceHealth } from './source-health';
import { SourceRunner, type Revision } from './source-runner';
import { SourceRow } from './source.entity';

// Slow services must leave room in the queue for imports.
const FETCHES_AN_OWNER = 2;

/** Turns the sources that are due into jobs. */
@Injectable()
export class SourceSchedule {
  readonly routine: Routine;
  private readonly queue: JobQueue<Revision>;

  constructor(
    private readonly database: Database,
    private readonly health: SourceHealth,
    private readonly clock: Clock,
    runner: SourceRunner,
    jobs: Jobs,
    routines: Routines,
  ) {
    this.routine = routines.every('sources', 5 * SECOND, () => this.startDue());
    this.queue = jobs.register<Revision>({
      name: 'fetch-source',
      run: ({ payload, signal }) => runner.run(payload, signal).finally(() => this.routine.wake()),
      onFailure: (tx, payload) =>
        runner.end(
          tx.within(SYSTEM_SCOPE),
          payload,
          new SourceFailure('Its result could not be stored'),
        ),
    });
  }

  /** Abandons a fetch that is under way. If the source is on, another starts as soon as it may. */
  async restart(tx: Transaction, source: SourceRow): Promise<SourceRow> {
    await this.queue.cancel(tx, source.id);
    tx.afterCommit(() => this.routine.wake());
    const now = this.clock.iso();
    const soonest = source.notBefore && source.notBefore > now ? source.notBefore : now;
    return this.health.save(tx, source, {
      revision: source.revision + 1,
      fetching: false,
      nextRunAt: source.enabled ? soonest : null,
    });
  }

  private async startDue(): Promise<void> {
    const due = { fetching: false, nextRunAt: LessThanOrEqual(this.clock.iso()) };
    if ((await this.database.read(SYSTEM_SCOPE).of(SourceRow).count(due)) === 0) return;
    await this.database.write(SYSTEM_SCOPE, async (tx) => {
      for (const source of await tx.of(SourceRow).find(due, { order: { nextRunAt: 'ASC' } })) {
        const { id, revision, organisationId } = source;
        const underWay = { fetching: true, organisationId: organisationId ?? IsNull() };
        if ((await tx.of(SourceRow).count(underWay)) >= FETCHES_AN_OWNER) continue;
        await this.health.save(tx, source, { fetching: true });
        const asKeeper = tx.within(organisationScope(await this.health.keeperOf(source)));
        await this.queue.enqueue(asKeeper, { id, revision }, { key: id });
      }
    });
  }
}
