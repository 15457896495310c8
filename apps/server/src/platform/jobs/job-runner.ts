import { Injectable, type OnModuleInit } from '@nestjs/common';
import { messageOf, MINUTE, SECOND } from '@parapet/core';
import { In, LessThan, LessThanOrEqual, Not } from 'typeorm';
import { Log } from '../config/log';
import { Database, type Records } from '../database/database';
import { organisationScope, SYSTEM_SCOPE, type Scope } from '../database/scope';
import { LiveBus } from '../live/live-bus';
import { Clock } from '../time/clock';
import { Routines, type Routine } from '../time/routines';
import type { JobKind } from './job-kind';
import { JobRow } from './job.entity';

const MAX_RUNNING = 4;
const LEASE = MINUTE;
const DEFAULT_ATTEMPTS = 3;
const FIRST_RETRY_DELAY = 5 * SECOND;

interface Run {
  job: JobRow;
  abort: AbortController;
  ended: Promise<void>;
}

const scopeOf = ({ organisationId, actor, clearance }: JobRow): Scope => ({
  ...organisationScope(organisationId),
  actor,
  clearance,
});

/** Claims due jobs under a lease and runs them, taking turns between organisations. */
@Injectable()
export class JobRunner implements OnModuleInit {
  readonly kinds = new Map<string, JobKind<unknown>>();
  readonly routine: Routine;
  /** By the monotonic clock: when it last looked for work. */
  lastTurnAt = performance.now();
  private readonly runs = new Map<string, Run>();
  private readonly lastServed = new Map<string, number>();

  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly live: LiveBus,
    private readonly log: Log,
    routines: Routines,
  ) {
    this.routine = routines.every('jobs', SECOND, (signal) => this.turn(signal));
  }

  // This server holds the data folder's lock, so whoever held these leases is gone.
  async onModuleInit(): Promise<void> {
    await this.database.write(SYSTEM_SCOPE, (tx) =>
      tx.of(JobRow).update({ status: 'running' }, { status: 'queued', runAt: this.clock.iso() }),
    );
  }

  abort(id: string): void {
    this.runs.get(id)?.abort.abort();
  }

  async stop(): Promise<void> {
    const runs = [...this.runs.values()];
    for (const { abort } of runs) abort.abort();
    await Promise.all(runs.map(({ ended }) => ended));
  }

  private async turn(stopping: AbortSignal): Promise<void> {
    await this.renewLeases();
    while (this.runs.size < MAX_RUNNING && !stopping.aborted) {
      const next = await this.nextDue(this.database.read(SYSTEM_SCOPE));
      if (!next) break;
      await this.claim(next);
    }
    this.lastTurnAt = performance.now();
  }

  private async renewLeases(): Promise<void> {
    if (this.runs.size === 0) return;
    const ending = {
      id: In([...this.runs.keys()]),
      status: 'running' as const,
      runAt: LessThan(this.clock.iso(LEASE / 2)),
    };
    if ((await this.database.read(SYSTEM_SCOPE).of(JobRow).count(ending)) === 0) return;
    await this.database.write(SYSTEM_SCOPE, (tx) =>
      tx.of(JobRow).update(ending, { runAt: this.clock.iso(LEASE) }),
    );
  }

  // The oldest job of the organisation that has the fewest running, then has waited longest.
  private async nextDue(records: Records): Promise<JobRow | null> {
    const oldest = await records
      .of(JobRow)
      .query({
        status: In(['queued', 'running']),
        runAt: LessThanOrEqual(this.clock.iso()),
        kind: In([...this.kinds.keys()]),
        id: Not(In([...this.runs.keys()])),
      })
      .select('row.organisationId', 'owner')
      .addSelect('MIN(row.id)', 'id')
      .groupBy('row.organisationId')
      .getRawMany<{ owner: string; id: string }>();
    const running = (owner: string): number =>
      [...this.runs.values()].filter(({ job }) => job.organisationId === owner).length;
    const servedAt = (owner: string): number => this.lastServed.get(owner) ?? 0;
    const [next] = oldest.sort(
      (a, b) => running(a.owner) - running(b.owner) || servedAt(a.owner) - servedAt(b.owner),
    );
    return next ? records.of(JobRow).findOne({ id: next.id }) : null;
  }

  private async claim(due: JobRow): Promise<void> {
    const job = { ...due, attempts: due.attempts + 1 };
    await this.database.write(scopeOf(job), async (tx) => {
      const claimed = await tx
        .of(JobRow)
        .update(
          { id: job.id, attempts: due.attempts, status: In(['queued', 'running']) },
          { status: 'running', attempts: job.attempts, runAt: this.clock.iso(LEASE) },
        );
      if (!claimed) return;
      this.live.changed(tx, ['jobs']);
      tx.afterCommit(() => this.start(job));
    });
  }

  private start(job: JobRow): void {
    const abort = new AbortController();
    const ended = this.run(job, abort.signal)
      .catch((err: unknown) => this.log.error({ err, job: job.id }, "A job's end was not recorded"))
      .finally(() => {
        this.runs.delete(job.id);
        this.routine.wake();
      });
    this.runs.set(job.id, { job, abort, ended });
    this.lastServed.set(job.organisationId, performance.now());
  }

  private async run(job: JobRow, signal: AbortSignal): Promise<void> {
    const kind = this.kinds.get(job.kind);
    if (!kind) return;
    let outcome: Partial<JobRow>;
    try {
      await kind.run({ payload: job.payload, scope: scopeOf(job), signal });
      outcome = { status: 'done', error: null, finishedAt: this.clock.iso() };
    } catch (err) {
      if (signal.aborted) return;
      this.log.warn({ err, job: job.id, kind: job.kind, attempt: job.attempts }, 'A job failed');
      const retryAt = this.clock.iso(FIRST_RETRY_DELAY * 2 ** (job.attempts - 1));
      outcome =
        job.attempts < (kind.maxAttempts ?? DEFAULT_ATTEMPTS)
          ? { status: 'queued', error: messageOf(err), runAt: retryAt }
          : { status: 'failed', error: messageOf(err), finishedAt: this.clock.iso() };
    }
    await this.database.write(scopeOf(job), async (tx) => {
      const recorded = await tx.of(JobRow).update({ id: job.id, status: 'running' }, outcome);
      if (recorded && outcome.status === 'failed') {
        await kind.onFailure?.(tx, job.payload, outcome.error ?? '');
      }
      this.live.changed(tx, ['jobs']);
    });
  }
}
