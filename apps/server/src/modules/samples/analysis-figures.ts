import { Injectable } from '@nestjs/common';
import { SAMPLE_VERDICTS, watching, type MalwareSummary } from '@parapet/core';
import { IsNull, Not } from 'typeorm';
import { Database } from '../../platform/database/database';
import type { Scope } from '../../platform/database/scope';
import { labelText, type Family } from '../../platform/metrics/exposition';
import { Series } from '../../platform/metrics/series';
import { Detectors } from '../alerts/detectors';
import { ANALYSIS_DETECTOR } from './analysis-finding';
import { AnalysisRow } from './analysis.entity';

export interface EnvironmentUse {
  lastUsed: string;
  isBusy: boolean;
}

@Injectable()
export class AnalysisFigures {
  constructor(
    private readonly database: Database,
    private readonly detectors: Detectors,
    series: Series,
  ) {
    detectors.register(async (scope) => [
      {
        id: ANALYSIS_DETECTOR,
        name: 'Malware analysis',
        kind: 'other',
        path: '/malware-analysis',
        ...watching(await database.read(scope).of(AnalysisRow).count(), 'sample'),
      },
    ]);
    series.register((scope) => this.families(scope));
  }

  async count(scope: Scope): Promise<Omit<MalwareSummary, 'sandboxes' | 'active'>> {
    const table = this.database.read(scope).of(AnalysisRow);
    const verdicts = await table.countBy('verdict');
    const lists = [...(await table.countBy('threatCategory')).keys()];
    const alerts = await table.countBy('alertId', { alertId: Not(IsNull()) });
    const { precision, judged } = await this.detectors.judgementOf(scope, [...alerts.keys()]);
    return {
      analyses: [...verdicts.values()].reduce((sum, count) => sum + count, 0),
      malware: verdicts.get('malicious') ?? 0,
      inconclusive: verdicts.get('inconclusive') ?? 0,
      accuracy: precision,
      judged,
      threatTypes: new Set(lists.flatMap((list) => JSON.parse(list) as string[])).size,
    };
  }

  /** By the id of each environment that has had a sample. */
  async uses(scope: Scope): Promise<Map<string, EnvironmentUse>> {
    const groups = await this.database
      .read(scope)
      .of(AnalysisRow)
      .query()
      .select('row.environmentId', 'id')
      .addSelect('MAX(row.askedAt)', 'last')
      .addSelect(`COUNT(*) FILTER (WHERE "row"."status" = 'analyzing')`, 'busy')
      .groupBy('row.environmentId')
      .getRawMany<{ id: string; last: string; busy: number }>();
    return new Map(groups.map(({ id, last, busy }) => [id, { lastUsed: last, isBusy: busy > 0 }]));
  }

  private async families(scope: Scope): Promise<Family[]> {
    const counts = await this.database.read(scope).of(AnalysisRow).countBy('verdict');
    return [
      {
        name: 'parapet_malware_analyses',
        help: 'Analyses of files that have ended',
        samples: SAMPLE_VERDICTS.map((verdict) => [
          labelText({ verdict }),
          counts.get(verdict) ?? 0,
        ]),
      },
    ];
  }
}
