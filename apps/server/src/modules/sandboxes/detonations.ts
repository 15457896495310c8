import { mkdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { Injectable } from '@nestjs/common';
import { formatDuration, HOUR, SECOND, type MalwareAnalysis } from '@parapet/core';
import { DamagedFile, DETONATION_STEP } from '@parapet/engines';
import { Audit } from '../../platform/audit/audit';
import { Config } from '../../platform/config/config';
import { Database, type Transaction } from '../../platform/database/database';
import { organisationScope, type Scope } from '../../platform/database/scope';
import { stagingFolder } from '../../platform/event-store/event-writer';
import type { RunningJob } from '../../platform/jobs/job-kind';
import { Jobs, type JobQueue } from '../../platform/jobs/jobs';
import { Clock } from '../../platform/time/clock';
import { AnalysisBook, present, subjectOf, type AnalysisRow } from '../samples/analysis-book';
import { SampleShelf } from '../samples/sample-shelf';
import { Cape, CapeFailure } from './cape';
import { Environments } from './environments';
import { ReportIntake } from './report-intake';
import { DetonationRow, SandboxRow } from './sandbox.entity';

// Each wait is as long as all before it, which keeps within CAPE's five requests a minute.
const SHORTEST_WAIT = 4 * SECOND;
const LONGEST_WAIT = 60 * SECOND;
const GIVEN_UP_AFTER = 12 * HOUR;
const MAX_TASKS = 50;
const FAILED_STATES = /^(?:failed|banned)/;

interface Run {
  scope: Scope;
  signal: AbortSignal;
  detonation: DetonationRow;
  sandbox: SandboxRow;
  analysis: AnalysisRow;
}

/** Sends a sample to a sandbox and follows it, one request to a job, so that a restart loses nothing. */
@Injectable()
export class Detonations {
  private readonly queue: JobQueue<{ id: string }>;

  constructor(
    private readonly database: Database,
    private readonly cape: Cape,
    private readonly environments: Environments,
    private readonly intake: ReportIntake,
    private readonly book: AnalysisBook,
    private readonly shelf: SampleShelf,
    private readonly audit: Audit,
    private readonly config: Config,
    private readonly clock: Clock,
    jobs: Jobs,
  ) {
    this.queue = jobs.register<{ id: string }>({
      name: 'detonate',
      run: (job) => this.run(job),
      onFailure: (tx, { id }, error) => this.fail(tx, id, error),
    });
  }

  start(scope: Scope, id: string, environmentId: string): Promise<MalwareAnalysis> {
    return this.database.write(scope, async (outer) => {
      const source = await this.book.get(outer, id);
      this.shelf.get(source);
      const tx = outer.within(organisationScope(source.organisationId, scope));
      const { name, sandbox, machine } = await this.environments.place(tx, environmentId);
      const row = await this.open(
        tx,
        { ...source, environment: name, environmentId },
        { sandboxId: sandbox.id, machine: machine?.label ?? machine?.name ?? null, taskId: null },
      );
      const details = { sha256: row.sha256, environment: name, url: sandbox.url };
      await this.audit.record(tx, 'sample.detonate', { ...row, name: row.fileName }, details);
      return present(row);
    });
  }

  async abandon(tx: Transaction, { id: sandboxId, name }: SandboxRow): Promise<void> {
    for (const id of await tx.of(DetonationRow).ids({ sandboxId })) {
      await this.queue.cancel(tx, id);
      await this.fail(tx, id, `The sandbox ${name} was removed before it had reported`);
    }
  }

  private async open(
    tx: Transaction,
    like: AnalysisRow,
    { sandboxId, machine, taskId }: Pick<DetonationRow, 'sandboxId' | 'machine' | 'taskId'>,
  ): Promise<AnalysisRow> {
    const { environment, environmentId } = like;
    const summary = 'Waiting to be sent to the sandbox';
    const sent = { environment, environmentId, summary, detonated: true };
    const row = await this.book.open(tx, { ...subjectOf(like), ...sent });
    const { id, startTime: startedAt } = row;
    await tx.of(DetonationRow).insert({ id, sandboxId, machine, taskId, startedAt });
    await this.queue.enqueue(tx, { id }, { key: id });
    return row;
  }

  private async run({ scope, signal, payload: { id } }: RunningJob<{ id: string }>): Promise<void> {
    const records = this.database.read(scope);
    const detonation = await records.of(DetonationRow).findOne({ id });
    if (!detonation) return;
    const sandbox = await records.of(SandboxRow).get(detonation.sandboxId, 'sandbox');
    const run = { scope, signal, detonation, sandbox, analysis: await this.book.get(records, id) };
    const { taskId } = detonation;
    try {
      await (taskId === null ? this.submit(run) : this.follow(run, taskId));
    } catch (error) {
      if (!(error instanceof CapeFailure || error instanceof DamagedFile)) throw error;
      // An upload that broke off may have arrived, so it is not sent twice unasked.
      const passing = taskId === null ? ['busy'] : ['busy', 'unreachable'];
      await this.ifWanted(run, (tx) =>
        error instanceof CapeFailure && passing.includes(error.trouble)
          ? this.later(tx, run, `Waiting for the sandbox. ${error.message}`, error.waitMs)
          : this.fail(tx, id, error.message),
      );
    }
  }

  private async submit(run: Run): Promise<void> {
    const { detonation, sandbox, analysis, signal } = run;
    const { path, name } = this.shelf.get(analysis);
    const file = { name, bytes: await readFile(path) };
    const [taskId, ...others] = await this.cape.submit(sandbox, file, detonation.machine, signal);
    await this.ifWanted(run, async (tx) => {
      await tx.of(DetonationRow).updateRow(detonation, { taskId });
      await this.book.change(tx, analysis, { status: 'analyzing' });
      await this.later(tx, run, `The sandbox has it as task ${taskId}`);
      for (const other of others.slice(0, MAX_TASKS - 1))
        await this.open(tx, analysis, { ...detonation, taskId: other });
    });
  }

  private async follow(run: Run, taskId: number): Promise<void> {
    const state = await this.cape.status(run.sandbox, taskId, run.signal);
    if (state === 'reported') return this.fetchReport(run, taskId);
    const said = `The sandbox says of task ${taskId}: ${state.replaceAll('_', ' ')}`;
    await this.ifWanted(run, async (tx) => {
      if (FAILED_STATES.test(state)) return this.fail(tx, run.analysis.id, said);
      await this.book.change(tx, run.analysis, { status: 'analyzing' });
      await this.later(tx, run, said);
    });
  }

  private async fetchReport(run: Run, taskId: number): Promise<void> {
    const { scope, signal, sandbox } = run;
    const { id, classification } = run.analysis;
    const path = join(stagingFolder(this.config), `${id}.json`);
    await mkdir(stagingFolder(this.config), { recursive: true });
    try {
      await this.cape.saveReport(sandbox, taskId, path, signal);
      const file = { scope, signal, path, classification, analysisId: id, zone: 'UTC' };
      await this.intake.take(file, (_, conclude) =>
        this.ifWanted(run, async (tx) => {
          await tx.of(DetonationRow).delete({ id });
          await conclude(tx, await this.book.get(tx, id));
        }),
      );
    } finally {
      await rm(path, { force: true });
    }
  }

  /** Its analysis or its sandbox may have been deleted during the request. */
  private ifWanted(
    { scope, detonation }: Run,
    work: (tx: Transaction) => Promise<void>,
  ): Promise<void> {
    return this.database.write(scope, async (tx) => {
      if ((await tx.of(DetonationRow).count({ id: detonation.id })) > 0) await work(tx);
    });
  }

  private async later(tx: Transaction, run: Run, summary: string, askedWait = 0): Promise<void> {
    const { id, startedAt } = run.detonation;
    const waited = this.clock.now().getTime() - Date.parse(startedAt);
    if (waited > GIVEN_UP_AFTER)
      return this.fail(tx, id, `No report came in ${formatDuration(GIVEN_UP_AFTER)}. ${summary}`);
    const wait = Math.max(Math.min(waited, LONGEST_WAIT), SHORTEST_WAIT, Math.min(askedWait, HOUR));
    await this.book.change(tx, run.analysis, { summary });
    await this.queue.enqueue(tx, { id }, { key: id, runAt: this.clock.iso(wait) });
  }

  private async fail(tx: Transaction, id: string, error: string): Promise<void> {
    if (await tx.of(DetonationRow).delete({ id }))
      await this.book.fail(tx, id, DETONATION_STEP, error);
  }
}
