import { setImmediate as nextTurn } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import {
  api,
  compileMatcher,
  parseQuery,
  tlpAllows,
  type ExportCount,
  type ExportSelection,
  type IndicatorType,
  type RecordMatcher,
} from '@parapet/core';
import type { Disclosed } from '@parapet/engines';
import { And, LessThanOrEqual, MoreThan, type FindOperator } from 'typeorm';
import { Database } from '../../platform/database/database';
import { currentOrganisation, SYSTEM_SCOPE, type Scope } from '../../platform/database/scope';
import { Clock } from '../../platform/time/clock';
import { IndicatorRow } from './indicator.entity';
import { Rulings } from './quality/rulings';
import { standing, type Assessment } from './store/assessment';
import { claimsOn, Dossier } from './store/assessor';
import { listedFor, sightedIn } from './store/listed';
import { Versions } from './store/versions';

const ROWS_A_TURN = 400;
const { fields } = api.indicators.list.list;

export interface Selection extends ExportSelection {
  types?: IndicatorType[];
  /** In place of being malicious. */
  wanted?: (assessment: Assessment) => boolean;
}

export interface DisclosedPage {
  items: Disclosed[];
  withheld: number;
}

type Candidate = Pick<IndicatorRow, 'ioc' | 'tlp'>;

function disclosedOf({ claims, ...assessment }: Assessment): Disclosed {
  return {
    ...assessment,
    note: claims.findLast(({ says }) => says.note)?.says.note ?? '',
    createdAt: claims[0]?.claimedAt ?? assessment.firstSeen,
  };
}

/**
 * One organisation's indicators as an outside audience may know them: each is judged afresh on the
 * claims that its TLP lets through, so nothing of a stricter claim shows, not even in a confidence.
 */
@Injectable()
export class Disclosure {
  constructor(
    private readonly database: Database,
    private readonly versions: Versions,
    private readonly rulings: Rulings,
    private readonly clock: Clock,
  ) {}

  /** Throws for a query that the list would refuse. */
  matcherOf(q: string | undefined): RecordMatcher {
    const predicate = parseQuery(q?.trim() || '*', { fields, strict: true, now: this.clock.now() });
    return compileMatcher(predicate, fields);
  }

  /** Differs whenever a load or a ruling has changed what would be disclosed. */
  async edition(): Promise<unknown[]> {
    return [await this.versions.published(), await this.rulings.book()];
  }

  pages(scope: Scope, selection: Selection): AsyncGenerator<DisclosedPage> {
    return this.walk(scope, selection, (rows, version) =>
      this.disclose(scope, selection, rows, version),
    );
  }

  /** Reads the claims only of those that have one to hide. */
  async count(scope: Scope, selection: ExportSelection): Promise<ExportCount> {
    const total = { exported: 0, withheld: 0 };
    const counts = this.walk(scope, selection, async (rows, version) => {
      const strict = rows.filter(({ tlp }) => !tlpAllows(selection.audience, tlp));
      const { items, withheld } = await this.disclose(scope, selection, strict, version);
      return { exported: rows.length - strict.length + items.length, withheld };
    });
    for await (const { exported, withheld } of counts) {
      total.exported += exported;
      total.withheld += withheld;
    }
    return total;
  }

  /** By stretches of the index on values, so that a query which matches little holds up nobody either. */
  private async *walk<T>(
    scope: Scope,
    { q, all, sighted, types, wanted }: Selection,
    read: (rows: Candidate[], version: number) => Promise<T>,
  ): AsyncGenerator<T> {
    const records = this.database.read(scope);
    const matches = this.matcherOf(q);
    for (let after: string | undefined = ''; after !== undefined; await nextTurn()) {
      const version = await this.versions.published();
      const until: string | undefined = await this.endOfStretch(after);
      const stretch = [
        MoreThan(after),
        ...(until === undefined ? [] : [LessThanOrEqual(until)]),
        ...(sighted ? [sightedIn(records).ioc as FindOperator<string>] : []),
      ];
      const rows = await records
        .of(IndicatorRow)
        .find({ ...listedFor(scope, version), ioc: And(...stretch) }, { order: { ioc: 'ASC' } });
      // In SQL, a condition on the type would have each stretch scan another index whole.
      const candidates = rows.filter(
        (row) =>
          (all || wanted || row.malicious) &&
          (!types || types.includes(row.type)) &&
          matches({ ...row }),
      );
      const result = await read(candidates, version);
      // The rows of an outdated version may have been removed while they were being read.
      if (version !== (await this.versions.published())) continue;
      yield result;
      after = until;
    }
  }

  private async endOfStretch(after: string): Promise<string | undefined> {
    const last = await this.database
      .read(SYSTEM_SCOPE)
      .of(IndicatorRow)
      .query({ ioc: MoreThan(after) })
      .select('row.ioc', 'ioc')
      .orderBy('row.ioc')
      .offset(ROWS_A_TURN)
      .limit(1)
      .getRawOne<Candidate>();
    return last?.ioc;
  }

  private async disclose(
    scope: Scope,
    { q, all, audience, wanted = ({ malicious }) => malicious || Boolean(all) }: Selection,
    rows: Candidate[],
    version: number,
  ): Promise<DisclosedPage> {
    const [owner, book, now] = [
      currentOrganisation(scope),
      await this.rulings.book(),
      this.clock.iso(),
    ];
    const values = rows.map(({ ioc }) => ioc);
    const claims = standing(await claimsOn(this.database.read(scope), values, version));
    const open = claims.filter(({ says }) => tlpAllows(audience, says.tlp));
    const [whole, told] = [new Dossier(claims, book, now), new Dossier(open, book, now)];
    // Being picked by a hidden tag or attribution would give that away.
    const matches = this.matcherOf(q);

    const page: DisclosedPage = { items: [], withheld: 0 };
    for (const { ioc, tlp } of rows) {
      const shown = told.assess(owner, ioc);
      const hidesSome = !tlpAllows(audience, tlp);
      if (shown && wanted(shown) && (!hidesSome || matches({ ...shown })))
        page.items.push(disclosedOf(shown));
      else if (hidesSome) {
        const known = whole.assess(owner, ioc);
        if (known && wanted(known)) page.withheld += 1;
      }
    }
    return page;
  }
}
