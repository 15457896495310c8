import { In } from 'typeorm';
import type { Records, Transaction } from '../../../platform/database/database';
import type { Sighting } from '../../../platform/event-store/event-store';
import type { Finding } from '../../alerts/finding';
import { SightingRow } from '../indicator.entity';

export type Audience = Pick<SightingRow, 'organisationId' | 'classification'>;

/** A listed value in an audience's events, and what to say of it if the indicator is one to alert on. */
export interface Match extends Audience {
  sighting: Omit<Sighting, 'evidence'>;
  finding: Finding | null;
  /** It counts all of the stored events, and not only some that are new. */
  isTotal: boolean;
}

const toMilliseconds = (time: string): string => new Date(time).toISOString();
const keyOf = ({ organisationId, classification }: Audience, ioc: string): string =>
  `${organisationId} ${classification} ${ioc}`;

export function sightingsOf(records: Records, values: readonly string[]): Promise<SightingRow[]> {
  return records.of(SightingRow).find({ ioc: In(values) });
}

/**
 * Counts the matches, and returns the findings that are news. A value that left a feed and came
 * back meets its old events again, which must not be told twice.
 */
export async function recordMatches(
  tx: Transaction,
  matches: readonly Match[],
): Promise<Finding[]> {
  const stored = await sightingsOf(
    tx,
    matches.map(({ sighting }) => sighting.key),
  );
  const rows = new Map(stored.map((row) => [keyOf(row, row.ioc), row]));
  const findings: Finding[] = [];
  for (const { sighting, finding, isTotal, ...audience } of matches) {
    const known = rows.get(keyOf(audience, sighting.key));
    const seen = [sighting.firstSeen, sighting.lastSeen].map(toMilliseconds);
    const times = [...seen, ...(known ? [known.firstSeen, known.lastSeen] : [])].sort();
    const { count: counted = 0, untold = 0 } = known ?? {};
    const added = isTotal ? Math.max(sighting.count - counted, 0) : sighting.count;
    const news = isTotal ? Math.min(added + untold, sighting.count) : added;
    const figures = {
      count: counted + added,
      untold: finding ? (isTotal ? 0 : untold) : untold + added,
      firstSeen: times[0] ?? '',
      lastSeen: times.at(-1) ?? '',
    };
    if (known) await tx.of(SightingRow).updateRow(known, figures);
    const row = known
      ? { ...known, ...figures }
      : await tx.of(SightingRow).insert({ ...audience, ...figures, ioc: sighting.key });
    rows.set(keyOf(audience, sighting.key), row);
    if (finding && news > 0) findings.push({ ...finding, count: news });
  }
  return findings;
}
