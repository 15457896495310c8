import { setImmediate as nextTurn } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { inChunks } from '../../../platform/database/chunks';
import { Database, type Transaction } from '../../../platform/database/database';
import { SYSTEM_SCOPE } from '../../../platform/database/scope';
import { AlertsService } from '../../alerts/alerts.service';
import type { Restatement } from '../../alerts/finding';
import { ClaimRow } from '../indicator.entity';
import { Assessor } from '../store/assessor';
import { sightedIn } from '../store/listed';
import { INDICATOR_DETECTOR, statementOn } from './indicator-finding';
import { sightingsOf } from './sightings';

/** Keeps what an unclosed alert says of its sources the same, whichever file came last. */
@Injectable()
export class Restatements {
  constructor(
    private readonly database: Database,
    private readonly assessor: Assessor,
    private readonly alerts: AlertsService,
  ) {}

  /** For the sighted values that a draft has a new claim on. What it returns runs as that is published. */
  async after(draft: number): Promise<(tx: Transaction) => Promise<void>> {
    const records = this.database.read(SYSTEM_SCOPE);
    const claimed = await records
      .of(ClaimRow)
      .query({ version: draft, ...sightedIn(records) })
      .select('DISTINCT row.ioc', 'ioc')
      .getRawMany<Pick<ClaimRow, 'ioc'>>();
    const restatements: Restatement[] = [];
    for (const values of inChunks(claimed.map(({ ioc }) => ioc))) {
      const dossier = await this.assessor.dossier(SYSTEM_SCOPE, values, draft);
      for (const { organisationId, ioc } of await sightingsOf(records, values)) {
        const assessment = dossier.assess(organisationId, ioc);
        const statement = assessment
          ? statementOn(assessment)
          : { description: `${ioc} is in your logs, but its sources have since revoked it.` };
        restatements.push({ organisationId, detector: INDICATOR_DETECTOR, key: ioc, ...statement });
      }
      await nextTurn();
    }
    return (tx) => this.alerts.restate(tx, restatements);
  }
}
