import { Injectable } from '@nestjs/common';
import {
  api,
  DAY,
  formatDuration,
  SECOND,
  type Job,
  type Page,
  type PageQuery,
} from '@parapet/core';
import { In, LessThan } from 'typeorm';
import { Database, type Transaction } from '../database/database';
import { SYSTEM_SCOPE, type Scope } from '../database/scope';
import { LiveBus } from '../live/live-bus';
import { Metrics } from '../metrics/metrics';
import { SelfTest } from '../self-test/self-test';
import { Clock } from '../time/clock';
import { Retention } from '../time/retention';
import type { JobKind } from './job-kind';
import { JobRunner } from './job-runner';
import { JobRow } from './job.entity';

const FINISHED_KEPT_FOR = 7 * DAY;
const STALLED_AFTER = 30 * SECOND;

export interface JobQueue<Payload> {
  /**
   * Adds a job for the transaction's organisation, to start once that commits. Of the jobs with one
   * `key`, at most one waits to start.
   */
  enqueue(
    tx: Transaction,
    payload: Payload,
    options?: { key?: string; runAt?: string },
  ): Promise<void>;
  /** Cancels the waiting and running jobs with that key. */
  cancel(tx: Transaction, key: string): Promise<void>;
}

/** Work that outlives a request, and a crash. */
@Injectable()
export class Jobs {
  private readonly counters: ((scope: Scope) => Promise<number>)[] = [];

  constructor(
    private readonly database: Database,
    private readonly runner: JobRunner,
    private readonly clock: Clock,
    private readonly live: LiveBus,
    metrics: Metrics,
    selfTest: SelfTest,
    retention: Retention,
  ) {
    this.countAsRunning((scope) => database.read(scope).of(JobRow).count({ status: 'running' }));
    metrics.register('activeScans', async (scope) => {
      const counts = await Promise.all(this.counters.map((count) => count(scope)));
      return counts.reduce((sum, count) => sum + count, 0);
    });
    selfTest.register('jobs', () => this.check());
    retention.register('jobs', () =>
      database.write(SYSTEM_SCOPE, (tx) =>
        tx.of(JobRow).delete({ finishedAt: LessThan(clock.iso(-FINISHED_KEPT_FOR)) }),
      ),
    );
  }

  register<Payload extends object>(kind: JobKind<Payload>): JobQueue<Payload> {
    this.runner.kinds.set(kind.name, kind);
    return {
      enqueue: (tx, payload, options = {}) =>
        this.enqueue(tx, { ...options, kind: kind.name, payload }),
      cancel: (tx, key) => this.cancel(tx, kind.name, key),
    };
  }

  /** For long work that has a queue of its own. */
  countAsRunning(counter: (scope: Scope) => Promise<number>): void {
    this.counters.push(counter);
  }

  list(scope: Scope, query: PageQuery): Promise<Page<Job>> {
    return this.database.read(scope).of(JobRow).page(api.jobs.list, query);
  }

  private async enqueue(
    tx: Transaction,
    job: { kind: string; payload: object; key?: string; runAt?: string },
  ): Promise<void> {
    const now = this.clock.iso();
    const { actor, clearance } = tx.scope;
    const { kind, payload, key = null, runAt = now } = job;
    const waiting = { status: 'queued', attempts: 0, error: null, finishedAt: null } as const;
    await tx
      .of(JobRow)
      .insertAll([{ ...waiting, kind, payload, key, runAt, actor, clearance, createdAt: now }], {
        skipDuplicates: true,
      });
    this.live.changed(tx, ['jobs']);
    tx.afterCommit(() => this.runner.routine.wake());
  }

  private async cancel(tx: Transaction, kind: string, key: string): Promise<void> {
    for (const job of await tx.of(JobRow).find({ kind, key, status: In(['queued', 'running']) })) {
      await tx
        .of(JobRow)
        .update({ id: job.id }, { status: 'cancelled', finishedAt: this.clock.iso() });
      this.live.changed(tx, ['jobs'], job);
      tx.afterCommit(() => this.runner.abort(job.id));
    }
  }

  private check(): Promise<string> {
    const idle = performance.now() - this.runner.lastTurnAt;
    return idle > STALLED_AFTER
      ? Promise.reject(new Error(`The queue has not been served for ${formatDuration(idle)}`))
      : Promise.resolve(`The queue was served ${formatDuration(idle)} ago`);
  }
}
