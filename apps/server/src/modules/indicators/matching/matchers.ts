import { setImmediate as nextTurn } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { IndicatorMatcher } from '@parapet/engines';
import { IsNull, MoreThan } from 'typeorm';
import { Database } from '../../../platform/database/database';
import { SYSTEM_SCOPE } from '../../../platform/database/scope';
import type { KeysOf } from '../../../platform/event-store/event-store';
import { ClaimRow } from '../indicator.entity';
import { Versions, visibleIn } from '../store/versions';

const CLAIMS_A_READ = 2000;

/** The versions of the indicators after one and up to another. */
interface VersionRange {
  after: number;
  upTo: number;
}

/** Each owner's values in memory, read when they are first needed. The owner null is the install. */
@Injectable()
export class Matchers {
  private readonly byOwner = new Map<string | null, Promise<IndicatorMatcher>>();

  constructor(
    private readonly database: Database,
    private readonly versions: Versions,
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

  /**
   * Matches the values that an organisation gained in these versions; null if it gained none. With
   * `again`, also those that it had both ways, since the older listing may have been dropped.
   */
  async gained(
    organisationId: string,
    { after, upTo }: VersionRange,
    again = false,
  ): Promise<KeysOf | null> {
    if (upTo <= after) return null;
    const [own, shared] = await Promise.all([this.of(organisationId), this.of(null)]);
    const changed = [own, shared].filter(({ newestVersion }) => newestVersion > after);
    if (changed.length === 0) return null;
    // A value that is both its own and shared is gained once, when the first of the two came.
    const isGained = (value: string): boolean => {
      const versions = [own.versionOf(value) ?? Infinity, shared.versionOf(value) ?? Infinity];
      return (again ? versions : [Math.min(...versions)]).some(
        (since) => since > after && since <= upTo,
      );
    };
    return (observable) => {
      const values = changed.flatMap((matcher) => matcher.match(observable));
      return values.length > 0 ? [...new Set(values)].filter(isGained) : values;
    };
  }

  private async read(owner: string | null): Promise<IndicatorMatcher> {
    const published = await this.versions.published();
    const table = this.database.read(SYSTEM_SCOPE).of(ClaimRow);
    const matcher = new IndicatorMatcher();
    for (let after: string | undefined = ''; after !== undefined;) {
      const rows: Pick<ClaimRow, 'ioc' | 'version'>[] = await table
        .query({ organisationId: owner ?? IsNull(), ioc: MoreThan(after), ...visibleIn(published) })
        .select('row.ioc', 'ioc')
        .addSelect('MIN(row.version)', 'version')
        .groupBy('row.ioc')
        .orderBy('row.ioc')
        .limit(CLAIMS_A_READ)
        .getRawMany();
      for (const { ioc, version } of rows) matcher.add(ioc, version);
      after = rows.at(-1)?.ioc;
      await nextTurn();
    }
    return matcher;
  }
}
