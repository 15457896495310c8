import { createHash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { messageOf, SECOND } from '@parapet/core';
import { lentBytes } from '@parapet/engines';
import { In } from 'typeorm';
import { Evidence } from '../../../platform/blobs/evidence';
import { Log } from '../../../platform/config/log';
import { Database, type Transaction } from '../../../platform/database/database';
import { organisationScope, SYSTEM_SCOPE, type Scope } from '../../../platform/database/scope';
import { Jobs } from '../../../platform/jobs/jobs';
import { Routines } from '../../../platform/time/routines';
import { AnalysesService } from '../analyses.service';
import { DumpBook } from '../dump-book';
import { DumpFiles } from '../dump-files';
import { failedScan } from '../findings';
import { DumpRow, MemoryAnalysisRow } from '../memory.entity';
import { DumpScanner } from './dump-scanner';
import { OperatorCommand } from './operator-command';

const WAITING = In<DumpRow['status']>(['pending', 'analyzing']);
const LOOK_EVERY = 30 * SECOND;
const READ_BYTES = 1024 * 1024;
// Of the progress. The scan has the rest.
const HASHING_SHARE = 0.15;
const COMMAND_SHARE = 0.1;

interface Run {
  dump: DumpRow;
  scope: Scope;
  signal: AbortSignal;
}

/**
 * Takes waiting dumps to their end, one at a time. Their rows are the queue, and not jobs: a few
 * scans of hours would take every place among those, and hold up imports.
 */
@Injectable()
export class DumpAnalyser {
  private current: { id: string; cancel: AbortController } | null = null;

  constructor(
    private readonly database: Database,
    private readonly book: DumpBook,
    private readonly files: DumpFiles,
    private readonly scanner: DumpScanner,
    private readonly command: OperatorCommand,
    private readonly analyses: AnalysesService,
    private readonly evidence: Evidence,
    private readonly log: Log,
    routines: Routines,
    jobs: Jobs,
  ) {
    jobs.countAsRunning((scope) => database.read(scope).of(DumpRow).count({ status: 'analyzing' }));
    const routine = routines.every('memory dumps', LOOK_EVERY, (stopping) => this.turn(stopping));
    book.moved.subscribe(({ id, status }) => {
      if (status === 'pending') routine.wake();
      if (status === 'cancelled' && id === this.current?.id) this.current.cancel.abort();
    });
  }

  private async turn(stopping: AbortSignal): Promise<void> {
    while (!stopping.aborted) {
      const cancel = new AbortController();
      const dump = await this.claimNext(cancel);
      if (!dump) return;
      const signal = AbortSignal.any([stopping, cancel.signal]);
      const run = { dump, scope: organisationScope(dump.organisationId), signal };
      await this.analyse(run).catch((error: unknown) =>
        signal.aborted ? undefined : this.fail(run, error),
      );
    }
  }

  private claimNext(cancel: AbortController): Promise<DumpRow | null> {
    return this.database.write(SYSTEM_SCOPE, async (tx) => {
      const order = { updatedAt: 'ASC' } as const;
      const next = await tx.of(DumpRow).findOne({ status: WAITING }, { order });
      this.current = next && { id: next.id, cancel };
      return next && this.book.change(tx, next, { status: 'analyzing' });
    });
  }

  private async analyse(run: Run): Promise<void> {
    const { scope, signal } = run;
    const from = run.dump.sha256 ? 0 : HASHING_SHARE;
    const dump = run.dump.sha256 ? run.dump : await this.seal(run);
    const earlier = await this.database
      .read(scope)
      .of(MemoryAnalysisRow)
      .findOne({ dumpId: dump.id });
    const runsCommand = this.command.isSet && earlier?.command?.outcome !== 'finished';
    const span = 1 - from - (runsCommand ? COMMAND_SHARE : 0);
    const path = await this.files.pathOf(dump);

    const startedAt = performance.now();
    const onProgress = (share: number): void => this.book.advance(dump, from + span * share);
    const scan = await this.scanner.scan(dump, path, signal, onProgress);
    const analysisDuration = Math.round(performance.now() - startedAt) / SECOND;
    const { sha256, format, architecture, operatingSystem, sizeBytes: _, ...scanned } = scan;
    if (sha256 !== dump.sha256) {
      throw new Error(
        `${dump.fileName} has changed since it was taken: its SHA-256 is now ${sha256}`,
      );
    }
    await this.commit(run, async (tx, row) => {
      const facts = { format, architecture, profile: scanned.profile };
      const system = { operatingSystem: operatingSystem ?? row.operatingSystem };
      const step = { verb: 'scan', what: 'Scanned it, and found its SHA-256 unchanged' };
      const described = await this.book.change(tx, row, { ...facts, ...system }, step);
      const news = {
        scanned,
        analysisDuration,
        ...(runsCommand && { command: this.command.unfinished }),
      };
      const added = await this.analyses.add(tx, described, news);
      if (!runsCommand) await this.book.change(tx, added.dump, { status: 'completed' });
    });
    if (!runsCommand) return;

    const command = await this.command.run(
      scope,
      { ...dump, format, operatingSystem },
      path,
      signal,
    );
    await this.commit(run, async (tx, row) => {
      const added = await this.analyses.add(tx, row, { command });
      const step = { verb: 'command', what: `Ran the operator's command: ${command.outcome}` };
      await this.book.change(tx, added.dump, { status: 'completed' }, step);
    });
  }

  /** Before anything parses a dump, its hash is on record and an upload is in the evidence store. */
  private async seal(run: Run): Promise<DumpRow> {
    const { dump, scope, signal } = run;
    const path = await this.files.pathOf(dump);
    const hash = createHash('sha256');
    let size = 0;
    for await (const chunk of lentBytes(path, READ_BYTES)) {
      signal.throwIfAborted();
      hash.update(chunk);
      this.book.advance(dump, (HASHING_SHARE * (size += chunk.length)) / dump.received);
    }
    const sha256 = hash.digest('hex');
    const step = { verb: 'seal', what: `Recorded its SHA-256, ${sha256}` };
    const record = async (tx: Transaction, evidenceId: string | null): Promise<DumpRow> =>
      this.book.change(tx, await this.book.get(tx, dump.id), { sha256, evidenceId }, step);
    if (dump.nameInFolder !== null) return this.database.write(scope, (tx) => record(tx, null));

    const actor = { ...scope.actor, name: dump.custody[0]?.by ?? scope.actor.name };
    const file = { name: dump.fileName, path, sha256, size };
    const sealed = await this.evidence.adopt({ ...scope, actor }, file, (tx, { id }) =>
      record(tx.within(scope), id),
    );
    await this.files.removeUpload(dump.id);
    return sealed;
  }

  private async fail(run: Run, err: unknown): Promise<void> {
    this.log.warn({ err, dump: run.dump.id }, 'The analysis of a dump failed');
    const error = messageOf(err);
    await this.commit(run, async (tx, row) => {
      const step = { verb: 'fail', what: `The analysis failed: ${error}` };
      const failed = await this.book.change(tx, row, { status: 'failed', error }, step);
      const earlier = await tx.of(MemoryAnalysisRow).findOne({ dumpId: row.id });
      await this.analyses.add(tx, failed, { scanned: failedScan(earlier?.scanned, error) });
    });
  }

  /** Writes nothing for a dump that was cancelled or deleted meanwhile. */
  private commit(
    { dump, scope }: Run,
    write: (tx: Transaction, row: DumpRow) => Promise<void>,
  ): Promise<void> {
    return this.database.write(scope, async (tx) => {
      const row = await tx.of(DumpRow).findOne({ id: dump.id, status: 'analyzing' });
      if (row) await write(tx, row);
    });
  }
}
