import { setImmediate as nextTurn } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import type { Indicator } from '@parapet/core';
import { coveringValues, IndicatorMatcher } from '@parapet/engines';
import { inChunks } from '../../platform/database/chunks';
import type { Scope } from '../../platform/database/scope';
import { EventLedger } from '../../platform/event-store/event-ledger';
import { EventStore, type Sighting } from '../../platform/event-store/event-store';
import { IndicatorsService } from '../indicators/indicators.service';
import { Matchers } from '../indicators/matching/matchers';
import { Versions } from '../indicators/store/versions';

/** The active indicators that cover each value that has any. */
export type Listings = Map<string, Indicator[]>;

/** What the organisation's indicators and events say of the values in a sample. */
@Injectable()
export class SampleIntelligence {
  constructor(
    private readonly indicators: IndicatorsService,
    private readonly matchers: Matchers,
    private readonly versions: Versions,
    private readonly ledger: EventLedger,
    private readonly store: EventStore,
  ) {}

  version(): Promise<number> {
    return this.versions.published();
  }

  /** Null when there is no indicator to match against. */
  async listings(scope: Scope, values: readonly string[]): Promise<Listings | null> {
    const owners = [...new Set([scope.organisationId, null])];
    const all = await Promise.all(owners.map((owner) => this.matchers.of(owner)));
    const matchers = all.filter(({ newestVersion }) => newestVersion > 0);
    if (matchers.length === 0) return null;
    const isKnown = (value: string): boolean =>
      matchers.some((matcher) => matcher.versionOf(value) !== undefined);

    const listings: Listings = new Map();
    for (const chunk of inChunks(values)) {
      const likely = chunk.filter((value) => coveringValues(value).some(isKnown));
      for (const { value, indicators } of await this.indicators.lookUpMany(scope, likely)) {
        const active = indicators.filter(({ status }) => status === 'active');
        if (active.length > 0) listings.set(value, active);
      }
      await nextTurn();
    }
    return listings;
  }

  /** The stored events that hold each value, in one pass for all of them. */
  async sightings(
    scope: Scope,
    values: readonly string[],
    signal: AbortSignal,
  ): Promise<Map<string, Sighting>> {
    const batches = await this.ledger.visible(scope);
    if (batches.length === 0) return new Map();
    const matcher = new IndicatorMatcher();
    for (const value of values) matcher.add(value, 1);
    const found = await this.store.sightings(batches, (one) => matcher.match(one), signal);
    return new Map(found.map((sighting) => [sighting.key, sighting]));
  }
}
