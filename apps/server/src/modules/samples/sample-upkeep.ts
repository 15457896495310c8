import { Injectable } from '@nestjs/common';
import { In, IsNull, LessThan, Not } from 'typeorm';
import { Evidence } from '../../platform/blobs/evidence';
import { RetentionPeriod } from '../../platform/blobs/retention-period';
import { inChunks } from '../../platform/database/chunks';
import { Database } from '../../platform/database/database';
import { SYSTEM_SCOPE } from '../../platform/database/scope';
import { Retention } from '../../platform/time/retention';
import { AnalysisRow } from './analysis.entity';

/** An analysis is kept as long as evidence is, from when it was last asked for. So it may outlive its sample. */
@Injectable()
export class SampleUpkeep {
  constructor(
    private readonly database: Database,
    private readonly period: RetentionPeriod,
    private readonly evidence: Evidence,
    retention: Retention,
  ) {
    retention.register('malware analyses', () => this.prune());
  }

  private async prune(): Promise<void> {
    await this.database.deleteGradually(AnalysisRow, { askedAt: LessThan(this.period.cutOff()) });
    const table = this.database.read(SYSTEM_SCOPE).of(AnalysisRow);
    const stored = await table.countBy('evidenceId', { evidenceId: Not(IsNull()) });
    for (const ids of inChunks([...stored.keys()])) {
      const gone = await this.evidence.gone(ids);
      if (gone.length === 0) continue;
      await this.database.write(SYSTEM_SCOPE, (tx) =>
        tx.of(AnalysisRow).update({ evidenceId: In(gone) }, { evidenceId: null }),
      );
    }
  }
}
