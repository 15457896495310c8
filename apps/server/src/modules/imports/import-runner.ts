import { EventEmitter, once } from 'node:events';
import { Injectable } from '@nestjs/common';
import { importHasEnded, importSchema, SECOND, type Import } from '@parapet/core';
import { DamagedFile } from '@parapet/engines';
import { In } from 'typeorm';
import { Audit } from '../../platform/audit/audit';
import { Evidence } from '../../platform/blobs/evidence';
import { FileFormats, type ImportedFile } from '../../platform/blobs/file-formats';
import { Database, type Transaction } from '../../platform/database/database';
import type { Scope } from '../../platform/database/scope';
import type { RunningJob } from '../../platform/jobs/job-kind';
import { Jobs, type JobQueue } from '../../platform/jobs/jobs';
import { LiveBus } from '../../platform/live/live-bus';
import { Clock } from '../../platform/time/clock';
import { ImportRow } from './import.entity';

const UNFINISHED = In<Import['status']>(['queued', 'running']);
const ANNOUNCE_PROGRESS_EVERY = SECOND;

type Ending = Partial<ImportRow> & { status: 'done' | 'failed' | 'cancelled' };

/** Takes an import from queued to its end, as a job that a crash only delays. */
@Injectable()
export class ImportRunner {
  readonly queue: JobQueue<{ id: string }>;
  private readonly progress = new Map<string, number>();
  private readonly endings = new EventEmitter();

  constructor(
    private readonly database: Database,
    private readonly formats: FileFormats,
    private readonly evidence: Evidence,
    private readonly audit: Audit,
    private readonly live: LiveBus,
    private readonly clock: Clock,
    jobs: Jobs,
  ) {
    this.queue = jobs.register<{ id: string }>({
      name: 'import',
      run: (job) => this.run(job),
      onFailure: async (tx, { id }, error) => {
        await this.end(tx, id, { status: 'failed', error });
      },
    });
  }

  present(row: ImportRow): Import {
    const progress = row.status === 'done' ? 1 : (this.progress.get(row.id) ?? 0);
    return importSchema.parse({ ...row, progress });
  }

  async ending(scope: Scope, id: string, signal?: AbortSignal): Promise<Import> {
    // Within the write queue, the import cannot end between the look and the listening.
    const { ended } = await this.database.write(scope, async (tx) => {
      const state = this.present(await tx.of(ImportRow).get(id, 'import'));
      return { ended: importHasEnded(state) ? [state] : once(this.endings, id, { signal }) };
    });
    return (await ended)[0] as Import;
  }

  /** Null if it had already ended. */
  async end(tx: Transaction, id: string, ending: Ending): Promise<Import | null> {
    const imports = tx.of(ImportRow);
    const changes = { ...ending, finishedAt: this.clock.iso() };
    if (!(await imports.update({ id, status: UNFINISHED }, changes))) return null;
    const row = await imports.get(id, 'import');
    const ended = this.present(row);
    const { status, records, error } = ended;
    const action = status === 'cancelled' ? 'import.cancel' : 'import.finish';
    await this.audit.record(tx, action, { ...row, name: row.file }, { status, records, error });
    this.live.publish(tx, { type: 'import_finished', data: ended }, row);
    this.live.changed(tx, ['imports'], row);
    tx.afterCommit(() => this.endings.emit(id, ended));
    return ended;
  }

  private async run(job: RunningJob<{ id: string }>): Promise<void> {
    const {
      scope,
      payload: { id },
    } = job;
    const row = await this.database.write(scope, async (tx) => {
      await tx.of(ImportRow).update({ id, status: UNFINISHED }, { status: 'running' });
      this.live.changed(tx, ['imports']);
      return tx.of(ImportRow).findOne({ id, status: 'running' });
    });
    if (!row) return;
    const format = this.formats.find(row.format);
    if (!format) throw new Error(`This server does not read the format "${row.format}".`);

    try {
      await format.load(this.fileOf(row, job), (write) =>
        this.database.write(scope, async (tx) => {
          const ended = await this.end(tx, id, { ...(await write(tx)), status: 'done' });
          if (!ended) throw new Error('The import was cancelled.');
        }),
      );
    } catch (error) {
      // Any other failure may pass, so the job is tried again.
      if (!(error instanceof DamagedFile)) throw error;
      const ending = { status: 'failed', error: error.message } as const;
      await this.database.write(scope, (tx) => this.end(tx, id, ending));
    } finally {
      this.progress.delete(id);
    }
  }

  private fileOf(row: ImportRow, { scope, signal }: RunningJob<unknown>): ImportedFile {
    const { id, evidenceId, file: name, classification, sha256, size, createdAt: broughtAt } = row;
    let announcedAt = performance.now();
    const progress = (share: number): void => {
      this.progress.set(id, Math.min(share, 1));
      if (performance.now() - announcedAt < ANNOUNCE_PROGRESS_EVERY) return;
      announcedAt = performance.now();
      this.live.changed(null, ['imports'], row);
    };
    const path = this.evidence.pathOf(sha256);
    const described = { importId: id, name, classification, path, sha256, size, broughtAt };
    const given = { zone: row.zone ?? undefined, year: row.year ?? undefined };
    const times = { given, zone: row.zone ?? 'UTC', modifiedAt: row.modifiedAt ?? undefined };
    return { ...described, ...times, evidenceId, scope, signal, progress };
  }
}
