import { Injectable } from '@nestjs/common';
import type { Classification } from '@parapet/core';
import { sandboxReportFormat } from '@parapet/engines';
import {
  FileFormats,
  type CommitImport,
  type ImportedFile,
} from '../../platform/blobs/file-formats';
import { Database, type Transaction } from '../../platform/database/database';
import type { Scope } from '../../platform/database/scope';
import { EventWriter } from '../../platform/event-store/event-writer';
import { Clock } from '../../platform/time/clock';
import { Workers } from '../../platform/workers/workers';
import { AnalysisBook, type AnalysisRow } from '../samples/analysis-book';
import { SampleShelf } from '../samples/sample-shelf';
import { stageSandboxReport, type StagedReport } from './report.task';

const COPY = { records: 0, duplicates: 1, skipped: 0, alerts: 0, warnings: [] };

interface ReportFile {
  scope: Scope;
  analysisId: string;
  classification: Classification;
  path: string;
  zone: string;
  signal: AbortSignal;
}

/** Completes this analysis and shows its events. Returns the count of alerts. */
type Conclude = (tx: Transaction, analysis: AnalysisRow) => Promise<number>;

/** Makes a report into an analysis and events, together, whether it was fetched or came as a file. */
@Injectable()
export class ReportIntake {
  constructor(
    private readonly database: Database,
    private readonly writer: EventWriter,
    private readonly workers: Workers,
    private readonly book: AnalysisBook,
    private readonly shelf: SampleShelf,
    private readonly clock: Clock,
    formats: FileFormats,
  ) {
    formats.register({
      ...sandboxReportFormat,
      holds: 'samples',
      load: (file, commit) => this.load(file, commit),
    });
  }

  take(
    { scope, analysisId, classification, path, zone, signal }: ReportFile,
    commit: (staged: StagedReport, conclude: Conclude) => Promise<void>,
  ): Promise<void> {
    return this.writer.write<StagedReport>(
      scope,
      {
        classification,
        stream: analysisId,
        firstPosition: 1,
        ingestedAt: this.clock.iso(),
        fill: (onUpdate, folder, plan) =>
          this.workers.run(stageSandboxReport, { path, zone, folder, plan }, { signal, onUpdate }),
        commit: (staged, record) =>
          commit(
            staged,
            async (tx, row) => (await this.conclude(tx, row, staged)) + (await record(tx)),
          ),
      },
      signal,
    );
  }

  private async conclude(
    tx: Transaction,
    row: AnalysisRow,
    { report }: StagedReport,
  ): Promise<number> {
    const { name, sha256, size, typeName, score, reasons, steps, behaviour } = report;
    // A report that came as a file, or one of several that a sandbox made of an archive.
    const isOfAnother = row.sha256 === null || (sha256 !== null && sha256 !== row.sha256);
    const subject = isOfAnother && {
      fileName: name ?? row.fileName,
      sha256,
      size,
      typeName,
      evidenceId: await this.shelf.evidenceOf(tx, sha256),
    };
    const changed = await this.book.change(tx, row, { ...subject, confidence: score });
    await this.shelf.release(tx, row.evidenceId);
    return this.book.conclude(tx, changed, { files: [], reasons, steps, findings: behaviour });
  }

  private async load(file: ImportedFile, commit: CommitImport): Promise<void> {
    const { importId: id, classification, name: fileName, sha256: reportDigest } = file;
    if (await this.book.ofReport(this.database.read(file.scope), reportDigest))
      return commit(() => Promise.resolve(COPY));

    await this.take({ ...file, analysisId: id }, ({ report, events, warnings }, conclude) =>
      commit(async (tx) => {
        if (await this.book.ofReport(tx, reportDigest)) return COPY;
        const { product, machine, startTime, endTime } = report;
        const row = await this.book.open(tx, {
          id,
          classification,
          fileName,
          sha256: null,
          size: null,
          typeName: null,
          evidenceId: null,
          environment: machine ? `${product}: ${machine}` : product,
          environmentId: null,
          detonated: true,
          reportDigest,
          ...(startTime && { startTime, endTime: endTime ?? startTime }),
        });
        const alerts = await conclude(tx, row);
        return { records: 1 + events, duplicates: 0, skipped: 0, alerts, warnings };
      }),
    );
  }
}
