import { Injectable } from '@nestjs/common';
import { SECOND } from '@parapet/core';
import { In, IsNull, LessThan, Not, Or } from 'typeorm';
import { Database } from '../../platform/database/database';
import { organisationScope, SYSTEM_SCOPE, type Scope } from '../../platform/database/scope';
import { Routines } from '../../platform/time/routines';
import { YaraRules } from '../rules/yara-rules';
import { AnalysisRow, ResultRow } from './analysis.entity';
import { Reanalysis } from './reanalysis';
import { SampleIntelligence } from './sample-intelligence';

const SAMPLES_A_TURN = 10;
const RESULTS_A_READ = 100;

const AT_REST = {
  detonated: false,
  evidenceId: Not(IsNull()),
  status: In(['completed', 'failed']),
};

/**
 * Brings stored samples up to date with the YARA rules, and their hashes with the indicators. Each
 * analysis notes what it has met, so nothing is missed in a race or a restart.
 */
@Injectable()
export class Rescans {
  constructor(
    private readonly database: Database,
    private readonly rules: YaraRules,
    private readonly intelligence: SampleIntelligence,
    private readonly reanalysis: Reanalysis,
    routines: Routines,
  ) {
    const routine = routines.every('rescans', 5 * SECOND, async (signal) => {
      if (await this.turn(signal)) routine.wake();
    });
    rules.watch(async (tx) => tx.afterCommit(() => routine.wake()));
  }

  /** A few samples of each organisation. True if there may be more. */
  async turn(signal: AbortSignal): Promise<boolean> {
    const all = this.database.read(SYSTEM_SCOPE).of(AnalysisRow);
    let hasMore = false;
    for (const organisationId of (await all.countBy('organisationId', AT_REST)).keys()) {
      const scope = organisationScope(organisationId);
      await this.meetIndicators(scope, signal);
      const rulesVersion = Or(IsNull(), Not(await this.rules.version(organisationId)));
      const stale = await this.database
        .read(scope)
        .of(AnalysisRow)
        .find({ ...AT_REST, rulesVersion }, { order: { id: 'DESC' }, limit: SAMPLES_A_TURN });
      for (const row of stale) await this.reanalysis.renew(scope, row, signal);
      hasMore ||= stale.length === SAMPLES_A_TURN;
    }
    return hasMore;
  }

  /** A sample with a hash that is listed now is marked as having met no rules, and so is rescanned. */
  private async meetIndicators(scope: Scope, signal: AbortSignal): Promise<void> {
    const indicatorsVersion = await this.intelligence.version();
    const records = this.database.read(scope);
    const behind = { ...AT_REST, malicious: false, indicatorsVersion: LessThan(indicatorsVersion) };
    while (!signal.aborted) {
      const ids = await records.of(AnalysisRow).ids(behind, RESULTS_A_READ);
      if (ids.length === 0) return;
      const results = await records
        .of(ResultRow)
        .query({ id: In(ids) })
        .select(['row.id', 'row.hashes'])
        .getMany();
      const hashes = results.flatMap((result) => result.hashes);
      const listings = await this.intelligence.listings(scope, hashes);
      const listed = results.filter((result) => result.hashes.some((hash) => listings?.has(hash)));
      await this.database.write(scope, async (tx) => {
        const table = tx.of(AnalysisRow);
        await table.update({ id: In(ids) }, { indicatorsVersion });
        await table.update({ id: In(listed.map(({ id }) => id)) }, { rulesVersion: null });
      });
    }
  }
}
