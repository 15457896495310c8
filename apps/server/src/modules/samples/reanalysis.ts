import { Injectable } from '@nestjs/common';
import type { MalwareAnalysis } from '@parapet/core';
import { In } from 'typeorm';
import { Audit } from '../../platform/audit/audit';
import { Database } from '../../platform/database/database';
import { organisationScope, type Scope } from '../../platform/database/scope';
import type { RunningJob } from '../../platform/jobs/job-kind';
import { Jobs, type JobQueue } from '../../platform/jobs/jobs';
import { Clock } from '../../platform/time/clock';
import { AnalysisBook, present, subjectOf, WAITING } from './analysis-book';
import { AnalysisRow, ResultRow } from './analysis.entity';
import { ANALYSIS_STEP, Examiner } from './examiner';
import { SampleShelf } from './sample-shelf';

const GONE = 'The sample is no longer stored.';

/** Runs the built-in analyser again on a stored sample, in place of its last analysis. */
@Injectable()
export class Reanalysis {
  private readonly queue: JobQueue<{ id: string }>;

  constructor(
    private readonly database: Database,
    private readonly examiner: Examiner,
    private readonly book: AnalysisBook,
    private readonly shelf: SampleShelf,
    private readonly audit: Audit,
    private readonly clock: Clock,
    jobs: Jobs,
  ) {
    this.queue = jobs.register<{ id: string }>({
      name: 'analyse-sample',
      run: (job) => this.run(job),
      onFailure: (tx, { id }, error) => this.book.fail(tx, id, ANALYSIS_STEP, error),
    });
  }

  repeat(scope: Scope, id: string, password?: string): Promise<MalwareAnalysis> {
    return this.database.write(scope, async (outer) => {
      const asked = await outer.of(AnalysisRow).get(id, 'analysis');
      this.shelf.get(asked);
      const tx = outer.within(organisationScope(asked.organisationId, scope));
      const subject = subjectOf(asked);
      const known = (await this.book.builtInOf(tx, subject)) ?? (await this.book.open(tx, subject));
      const row = await this.book.change(tx, known, {
        ...WAITING,
        ...(password && { sealedPassword: this.shelf.seal(password) }),
        startTime: this.clock.iso(),
        askedAt: this.clock.iso(),
      });
      await this.queue.cancel(tx, row.id);
      await this.queue.enqueue(tx, { id: row.id }, { key: row.id });
      const details = { sha256: row.sha256, withPassword: Boolean(password) };
      await this.audit.record(tx, 'sample.analyse', { ...row, name: row.fileName }, details);
      return present(row);
    });
  }

  /** Leaves the analysis as it is if someone has asked for a newer one meanwhile. */
  async renew(scope: Scope, row: AnalysisRow, signal: AbortSignal): Promise<void> {
    const { id, askedAt } = row;
    const sample = this.shelf.find(row);
    const result = await this.database.read(scope).of(ResultRow).findOne({ id });
    const earlier = result?.files ?? [];
    const steps = [{ name: ANALYSIS_STEP, outcome: 'failed', detail: GONE } as const];
    const conclusion = sample
      ? await this.examiner.examine({ ...sample, scope, signal, earlier })
      : { files: earlier, reasons: result?.reasons ?? [], steps, error: GONE };
    await this.database.write(scope, async (tx) => {
      const current = await tx.of(AnalysisRow).findOne({ id, askedAt });
      if (!current) return;
      if (!sample) await this.book.change(tx, current, { evidenceId: null });
      await this.book.conclude(tx, current, conclusion);
    });
  }

  private async run({ scope, payload: { id }, signal }: RunningJob<{ id: string }>): Promise<void> {
    const row = await this.database.write(scope, async (tx) => {
      const waiting = await tx
        .of(AnalysisRow)
        .findOne({ id, status: In(['pending', 'analyzing']) });
      const running = { status: 'analyzing', summary: 'Being analysed' } as const;
      return waiting && this.book.change(tx, waiting, running);
    });
    if (row) await this.renew(scope, row, signal);
  }
}
