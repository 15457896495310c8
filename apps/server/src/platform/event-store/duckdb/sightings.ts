import { MAX_EVIDENCE_EVENTS, type SecurityEvent } from '@parapet/core';
import type { BatchIds, KeysOf, Sighting } from '../event-store';
import type { DuckDatabase, DuckSession, Row } from './connection';
import { EVENT_SELECTION, eventOf, isoTime } from './event-rows';
import { IN_BATCHES, OBSERVED } from './schema';

// Pages are small enough that the server never stops answering while it goes through one.
const OBSERVABLES_A_PAGE = 10_000;
const EVENTS_A_PAGE = 500;

/** Thousands of keys with a hundred events each would not fit in memory, so they share this many. */
export const EVIDENCE_BUDGET = 20_000;

// To fetch one event DuckDB unpacks its whole stretch, so scattered evidence costs more than the search.
const STRETCH = { events: 2048, budget: 256, leastCited: 5 };

/** Fills `keyed` with the observables that count towards a key, and says whether any does. */
async function keyObservables(
  session: DuckSession,
  batches: BatchIds,
  keysOf: KeysOf,
  signal?: AbortSignal,
): Promise<boolean> {
  await session.all('CREATE TEMP TABLE keyed (observable VARCHAR, key VARCHAR)');
  await session.all(
    `CREATE TEMP TABLE seen AS
     SELECT row_number() OVER () AS ordinal, observable
     FROM (SELECT DISTINCT observable FROM batch_observables WHERE ${IN_BATCHES})`,
    { batches },
  );
  let any = false;
  for (let from = 0; ; from += OBSERVABLES_A_PAGE) {
    signal?.throwIfAborted();
    // One joined text crosses into JavaScript far quicker than its parts. None holds a space.
    const [page] = await session.all<{ joined: string | null }>(
      `SELECT string_agg(observable, ' ') AS joined FROM seen WHERE ordinal > $from AND ordinal <= $to`,
      { from, to: from + OBSERVABLES_A_PAGE },
    );
    if (!page?.joined) return any;
    const observables: string[] = [];
    const keys: string[] = [];
    for (const observable of page.joined.split(' ')) {
      for (const key of keysOf(observable)) {
        observables.push(observable);
        keys.push(key);
      }
    }
    if (keys.length === 0) continue;
    any = true;
    await session.all('INSERT INTO keyed SELECT unnest($observables), unnest($keys)', {
      observables,
      keys,
    });
  }
}

/** The most events that every key may cite while all of them together stay within the budget. */
function evidenceLimit(sightings: readonly Sighting[]): number {
  const cited = (limit: number): number =>
    sightings.reduce((sum, { count }) => sum + Math.min(count, limit), 0);
  let limit = 1;
  while (limit < MAX_EVIDENCE_EVENTS && cited(limit + 1) <= EVIDENCE_BUDGET) limit += 1;
  return limit;
}

/** The same for the stretches that their events lie in. */
async function limitWithinStretches(session: DuckSession): Promise<number> {
  const [firstTooMany] = await session.all<{ place: number }>(
    `SELECT min(place)::DOUBLE AS place FROM earliest GROUP BY event // ${STRETCH.events}
     ORDER BY 1 LIMIT 1 OFFSET ${STRETCH.budget}`,
  );
  return firstTooMany ? Math.max(firstTooMany.place - 1, STRETCH.leastCited) : MAX_EVIDENCE_EVENTS;
}

async function attachEvidence(session: DuckSession, sightings: Sighting[]): Promise<void> {
  await session.all(
    `CREATE TEMP TABLE earliest AS
     SELECT key, unnest(events) AS event, generate_subscripts(events, 1) AS place
     FROM (SELECT key, min_by(event, (time, event), $limit::BIGINT) AS events FROM hits GROUP BY key)`,
    { limit: evidenceLimit(sightings) },
  );
  await session.all(
    `CREATE TEMP TABLE cited AS
     SELECT row_number() OVER (ORDER BY time, event) AS ordinal, key, ${EVENT_SELECTION}
     FROM (SELECT key, event FROM earliest WHERE place <= $limit)
     JOIN (SELECT rowid AS event, "@timestamp" AS time, * FROM events) USING (event)`,
    { limit: await limitWithinStretches(session) },
  );
  const evidence = new Map<unknown, SecurityEvent[]>(
    sightings.map((sighting) => [sighting.key, sighting.evidence]),
  );
  for (let from = 0; ; from += EVENTS_A_PAGE) {
    const rows = await session.all<Row>(
      'SELECT * FROM cited WHERE ordinal > $from AND ordinal <= $to ORDER BY ordinal',
      { from, to: from + EVENTS_A_PAGE },
    );
    for (const row of rows) evidence.get(row.key)?.push(eventOf(row));
    if (rows.length < EVENTS_A_PAGE) return;
  }
}

export function findSightings(
  database: DuckDatabase,
  batches: BatchIds,
  keysOf: KeysOf,
  signal?: AbortSignal,
): Promise<Sighting[]> {
  return database.session(async (session) => {
    // Row ids hold still only within a transaction. Its end also drops the temporary tables.
    await session.all('BEGIN');
    if (!(await keyObservables(session, batches, keysOf, signal))) return [];
    await session.all(
      `CREATE TEMP TABLE hits AS
       SELECT DISTINCT key, event, time FROM (${OBSERVED}) JOIN keyed USING (observable)`,
      { batches },
    );
    const totals = await session.all<Omit<Sighting, 'evidence'>>(
      `SELECT key, count(*)::DOUBLE AS count,
         ${isoTime('min(time)')} AS "firstSeen", ${isoTime('max(time)')} AS "lastSeen"
       FROM hits GROUP BY key ORDER BY key`,
    );
    const sightings = totals.map((total): Sighting => ({ ...total, evidence: [] }));
    await attachEvidence(session, sightings);
    return sightings;
  }, signal);
}
