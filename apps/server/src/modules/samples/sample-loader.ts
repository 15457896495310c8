import { Injectable } from '@nestjs/common';
import { SAMPLE_LIMITS, sampleFormat } from '@parapet/engines';
import {
  FileFormats,
  type CommitImport,
  type ImportedFile,
} from '../../platform/blobs/file-formats';
import { Database } from '../../platform/database/database';
import { Clock } from '../../platform/time/clock';
import { AnalysisBook } from './analysis-book';
import { AnalysisRow } from './analysis.entity';
import { Examiner } from './examiner';
import { SampleShelf } from './sample-shelf';

/** Analyses a file that comes as an import. One that comes again has its analysis renewed. */
@Injectable()
export class SampleLoader {
  constructor(
    private readonly database: Database,
    private readonly examiner: Examiner,
    private readonly book: AnalysisBook,
    private readonly shelf: SampleShelf,
    private readonly clock: Clock,
    formats: FileFormats,
  ) {
    formats.register({
      ...sampleFormat,
      holds: 'samples',
      maxBytes: SAMPLE_LIMITS.bytes,
      load: (file, commit) => this.load(file, commit),
    });
  }

  private async load(file: ImportedFile, commit: CommitImport): Promise<void> {
    const { importId, evidenceId, name, path, sha256, size, classification, scope, signal } = file;
    const subject = { classification, fileName: name, sha256, size, typeName: null, evidenceId };
    const earlier = await this.book.builtInOf(this.database.read(scope), subject);
    const password = earlier ? this.shelf.passwordOf(earlier) : undefined;
    const startTime = this.clock.iso();
    const conclusion = await this.examiner.examine({ scope, path, name, sha256, password, signal });

    await commit(async (tx) => {
      await this.shelf.restock(tx, sha256, evidenceId);
      const known = await this.book.builtInOf(tx, subject);
      const asked = { startTime, askedAt: startTime, endTime: null };
      const row = known
        ? await this.book.change(tx, known, asked)
        : await this.book.open(tx, { ...subject, ...asked, id: importId });
      const alerts = await this.book.conclude(tx, row, conclusion);
      const { verdict, summary } = await tx.of(AnalysisRow).get(row.id, 'analysis');
      const count = Math.max(conclusion.files.length, 1);
      return {
        records: known ? 0 : count,
        duplicates: known ? count : 0,
        skipped: 0,
        alerts,
        warnings: verdict === 'clean' ? [] : [summary.replace(/\.?$/, '.')],
      };
    });
  }
}
