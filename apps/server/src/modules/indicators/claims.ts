import { Injectable } from '@nestjs/common';
import { In, LessThanOrEqual } from 'typeorm';
import { inChunks } from '../../platform/database/chunks';
import { Database } from '../../platform/database/database';
import { SYSTEM_SCOPE, type Scope } from '../../platform/database/scope';
import { ClaimRow, IndicatorListRow } from './indicator.entity';

/** Reads claims up to a version, so that those of a list still being written stay out of sight. */
@Injectable()
export class Claims {
  constructor(private readonly database: Database) {}

  /** The version of the last list that was imported whole; 0 before the first. */
  async version(): Promise<number> {
    const lists = this.database.read(SYSTEM_SCOPE).of(IndicatorListRow);
    return (await lists.findOne({}, { order: { version: 'DESC' } }))?.version ?? 0;
  }

  /** The claims on each of these values that has any, oldest first. */
  async on(
    scope: Scope,
    values: readonly string[],
    upTo?: number,
  ): Promise<Map<string, ClaimRow[]>> {
    const version = upTo ?? (await this.version());
    const table = this.database.read(scope).of(ClaimRow);
    const byValue = new Map<string, ClaimRow[]>();
    for (const chunk of inChunks([...new Set(values)])) {
      const claims = await table.find({ ioc: In(chunk), version: LessThanOrEqual(version) });
      for (const claim of claims.sort((a, b) => a.version - b.version)) {
        byValue.set(claim.ioc, [...(byValue.get(claim.ioc) ?? []), claim]);
      }
    }
    return byValue;
  }
}
