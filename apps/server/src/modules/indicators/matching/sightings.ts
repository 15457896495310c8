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
  /** Of an expired indicator: later events are no reason for an alert. */
  expiredAt: string | null;
  /** It counts all of the stored events, and not only some that are new. */
  isTotal: boolean;
}

const toMilliseconds = (time: string): string => new Date(time).toISOString();
const keyOf = ({ organisationId, classification }: Audience, ioc: string): string =>
  `${organisationId} ${classification} ${ioc}`;

export function sightingsOf(records: Records, values: readonly string[]): Promise<SightingRow[]> {
  return records.of(SightingRow).find({ ioc: In(values) });
}

type Figures = Pick<SightingRow, 'count' | 'untold' | 'firstUntold' | 'firstSeen' | 'lastSeen'>;

const earlier = (a: string, b?: string | null): string => (b && b < a ? b : a);

/** How many of a match's events were not counted before, and the earliest time that they can have. */
function uncounted({ sighting, isTotal }: Match, known?: Figures): { added: number; from: string } {
  const first = toMilliseconds(sighting.firstSeen);
  if (!isTotal || !known) return { added: sighting.count, from: first };
  const isLater = toMilliseconds(sighting.lastSeen) > known.lastSeen;
  return {
    // Events that were counted may have expired since, and then only the time shows a new one.
    added: Math.max(sighting.count - known.count, Number(isLater)),
    from:
      isLater && first >= known.firstSeen
        ? new Date(Math.max(Date.parse(known.lastSeen) + 1, Date.parse(first))).toISOString()
        : first,
  };
}

/** The part of a finding that no alert has had yet. */
function partOf(finding: Finding, count: number, from: string): Finding {
  if (count === finding.count) return finding;
  const evidence = finding.evidence.filter((event) => toMilliseconds(event['@timestamp']) >= from);
  return {
    ...finding,
    count,
    evidence: evidence.slice(0, count),
    firstSeen: evidence[0]?.['@timestamp'] ?? from,
  };
}

function tally(match: Match, known?: Figures): { figures: Figures; news: Finding | null } {
  const { sighting, finding, expiredAt, isTotal } = match;
  const { added, from } = uncounted(match, known);
  const last = toMilliseconds(sighting.lastSeen);
  const { count = 0, untold = 0, firstUntold = null, lastSeen = last } = known ?? {};
  const figures = {
    count: count + added,
    untold: untold + added,
    firstUntold: added > 0 ? earlier(from, firstUntold) : firstUntold,
    firstSeen: earlier(toMilliseconds(sighting.firstSeen), known?.firstSeen),
    lastSeen: last > lastSeen ? last : lastSeen,
  };
  if (!finding) return { figures, news: null };
  if (!isTotal) return { figures: { ...figures, untold, firstUntold }, news: finding };

  const since = figures.firstUntold;
  if (!since || (expiredAt && Date.parse(since) > Date.parse(expiredAt)))
    return { figures, news: null };
  return {
    figures: { ...figures, untold: 0, firstUntold: null },
    news: partOf(finding, Math.min(figures.untold, sighting.count), since),
  };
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
  for (const match of matches) {
    const { organisationId, classification, sighting } = match;
    const key = keyOf(match, sighting.key);
    const known = rows.get(key);
    const { figures, news } = tally(match, known);
    if (known) await tx.of(SightingRow).updateRow(known, figures);
    const row = known
      ? { ...known, ...figures }
      : await tx
          .of(SightingRow)
          .insert({ organisationId, classification, ...figures, ioc: sighting.key });
    rows.set(key, row);
    if (news) findings.push(news);
  }
  return findings;
}
