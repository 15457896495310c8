import { Injectable } from '@nestjs/common';
import {
  api,
  type MalwareAnalysis,
  type MalwareAnalysisDetail,
  type Page,
  type PageQuery,
} from '@parapet/core';
import { Not } from 'typeorm';
import { Audit } from '../../platform/audit/audit';
import { Database, type Records } from '../../platform/database/database';
import type { Scope } from '../../platform/database/scope';
import { AnalysisBook, present } from './analysis-book';
import { AnalysisRow, ResultRow } from './analysis.entity';
import { SampleShelf } from './sample-shelf';

const MAX_RELATED = 50;

@Injectable()
export class SamplesService {
  constructor(
    private readonly database: Database,
    private readonly book: AnalysisBook,
    private readonly shelf: SampleShelf,
    private readonly audit: Audit,
  ) {}

  async list(scope: Scope, query: PageQuery): Promise<Page<MalwareAnalysis>> {
    const table = this.database.read(scope).of(AnalysisRow);
    const page = await table.page(api.malwareAnalyses.list, query);
    return { ...page, items: page.items.map(present) };
  }

  async get(scope: Scope, id: string): Promise<MalwareAnalysisDetail> {
    const records = this.database.read(scope);
    const row = await records.of(AnalysisRow).get(id, 'analysis');
    const result = await records.of(ResultRow).findOne({ id });
    const { files = [], reasons = [], steps = [], findings = row.findings } = result ?? {};
    const related = (await this.related(records, row)).map(present);
    return { ...present(row), files, reasons, steps, findings, related };
  }

  remove(scope: Scope, id: string): Promise<void> {
    return this.database.write(scope, async (tx) => {
      const row = await tx.of(AnalysisRow).get(id, 'analysis');
      await tx.of(AnalysisRow).delete({ id });
      await this.shelf.release(tx, row.evidenceId);
      const details = { sha256: row.sha256, verdict: row.verdict };
      await this.audit.record(tx, 'sample.delete', { ...row, name: row.fileName }, details);
      this.book.announce(tx, row);
    });
  }

  private async related(records: Records, row: AnalysisRow): Promise<AnalysisRow[]> {
    const { id, organisationId, sha256 } = row;
    if (sha256 === null) return [];
    const newest = { order: { startTime: 'DESC' }, limit: MAX_RELATED } as const;
    return records.of(AnalysisRow).find({ organisationId, sha256, id: Not(id) }, newest);
  }
}
