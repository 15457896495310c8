import { setImmediate as nextTurn } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { IndicatorMatcher } from '@parapet/engines';
import { IsNull, MoreThan } from 'typeorm';
import { Database } from '../../platform/database/database';
import { SYSTEM_SCOPE } from '../../platform/database/scope';
import type { KeysOf } from '../../platform/event-store/event-store';
import { Claims } from './claims';
import { ClaimRow } from './indicator.entity';

const CLAIMS_A_READ = 2000;

/** The versions of the indicators after one and up to another. */
export interface Versions {
  after: number;
  upTo: number;
}

/** Each owner's values in memory, read when they are first needed. The owner null is the install. */
@Injectable()
export class Matchers {
  private readonly byOwner = new Map<string | null, Promise<IndicatorMatcher>>();

  constructor(
    private readonly database: Database,
    private readonly claims: Claims,
  ) {}

  of(owner: string | null): Promise<IndicatorMatcher> {
    const known = this.byOwner.get(owner);
    if (known) return known;
    const reading = this.read(owner);
    this.byOwner.set(owner, reading);
    reading.catch(() => this.forget(owner));
    return reading;
  }

  forget(owner: string | null): void {
    this.byOwner.delete(owner);
  }

  /** Matches the values that an organisation gained in these versions; null if it gained none. */
  async gained(organisationId: string, { after, upTo }: Versions): Promise<KeysOf | null> {
    const [own, shared] = await Promise.all([this.of(organisationId), this.of(null)]);
    const changed = [own, shared].filter(({ newestVersion }) => newestVersion > after);
    if (changed.length === 0) return null;
    // A value that is both its own and shared is gained once, when the first of the two came.
    const isGained = (value: string): boolean => {
      const since = Math.min(own.versionOf(value) ?? Infinity, shared.versionOf(value) ?? Infinity);
      return since > after && since <= upTo;
    };
    return (observable) => changed.flatMap((matcher) => matcher.match(observable)).filter(isGained);
  }

  private async read(owner: string | null): Promise<IndicatorMatcher> {
    const published = await this.claims.version();
    const table = this.database.read(SYSTEM_SCOPE).of(ClaimRow);
    const matcher = new IndicatorMatcher();
    for (let after: string | undefined = ''; after !== undefined;) {
      const rows: Pick<ClaimRow, 'ioc' | 'version'>[] = await table
        .query({ organisationId: owner ?? IsNull(), ioc: MoreThan(after) })
        .select('row.ioc', 'ioc')
        .addSelect('MIN(row.version)', 'version')
        .groupBy('row.ioc')
        .orderBy('row.ioc')
        .limit(CLAIMS_A_READ)
        .getRawMany();
      for (const { ioc, version } of rows) {
        if (version <= published) matcher.add(ioc, version);
      }
      after = rows.at(-1)?.ioc;
      await nextTurn();
    }
    return matcher;
  }
}
