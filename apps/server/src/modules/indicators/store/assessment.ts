import {
  DAY,
  strictestTlp,
  type IndicatorStatus,
  type IndicatorType,
  type Tlp,
} from '@parapet/core';
import type { ClaimRow } from '../indicator.entity';

/** Days in which a claim loses half of its confidence. An address changes hands; a file stays what it is. */
const HALF_LIVES: Record<IndicatorType, number> = {
  ipv4: 30,
  ipv6: 30,
  cidr: 30,
  url: 60,
  domain: 120,
  email: 180,
  ja3: 180,
  ja4: 180,
  md5: 730,
  sha1: 730,
  sha256: 730,
  wallet: Infinity,
};
// In steps, so that a stored figure is right until a known time.
const STEPS = { aHalfLife: 4, most: 12 };
const UNSTATED_CONFIDENCE = 0.7;
const MAX_TAGS = 50;

/** What an organisation, or a warning list, has decided about a value. */
export interface Ruling {
  status: Extract<IndicatorStatus, 'false-positive' | 'allowed' | 'known-good' | 'active'>;
  reason: string;
}

export interface Assessment {
  type: IndicatorType;
  ioc: string;
  /** Those that stand, oldest first. */
  claims: ClaimRow[];
  status: IndicatorStatus;
  reason: string | null;
  malicious: boolean;
  confidence: number;
  tlp: Tlp | null;
  tags: string[];
  sources: string[];
  group: string | null;
  country: string | null;
  firstSeen: string;
  lastSeen: string;
  expiresAt: string | null;
  changesAt: string | null;
}

export const firstSeenOf = ({ says, claimedAt }: ClaimRow): string =>
  says.firstSeen ?? says.lastSeen ?? claimedAt;
export const lastSeenOf = ({ says, claimedAt }: ClaimRow): string =>
  says.lastSeen ?? says.firstSeen ?? claimedAt;

const earliest = (times: string[]): string => times.reduce((a, b) => (b < a ? b : a));
const latest = (times: string[]): string => times.reduce((a, b) => (b > a ? b : a));

function decay(claim: ClaimRow, now: string): { confidence: number; nextStep: string | null } {
  const step = (HALF_LIVES[claim.type] * DAY) / STEPS.aHalfLife;
  const from = Math.min(Date.parse(lastSeenOf(claim)), Date.parse(claim.claimedAt));
  const steps = Math.min(Math.max(Math.floor((Date.parse(now) - from) / step), 0), STEPS.most);
  return {
    confidence: (claim.says.confidence ?? UNSTATED_CONFIDENCE) * 0.5 ** (steps / STEPS.aHalfLife),
    nextStep:
      steps < STEPS.most && step < Infinity
        ? new Date(from + (steps + 1) * step).toISOString()
        : null,
  };
}

/** Each source counts once, by its surest claim, and each removes its share of the doubt that is left. */
function combine(claims: ClaimRow[], confidences: number[]): number {
  const bySource = new Map<string, number>();
  for (const [index, { source }] of claims.entries())
    bySource.set(source, Math.max(bySource.get(source) ?? 0, confidences[index] ?? 0));
  const doubt = [...bySource.values()].reduce((left, confidence) => left * (1 - confidence), 1);
  return Math.round(100 * (1 - doubt)) / 100;
}

/** A revocation may come in a later file, so it is found by the claim's id among its owner's. */
export function standing(claims: readonly ClaimRow[]): ClaimRow[] {
  const idOf = ({ organisationId, ioc, ref }: ClaimRow): string =>
    `${organisationId} ${ioc} ${ref}`;
  const revoked = new Set(claims.filter(({ says, ref }) => says.revoked && ref).map(idOf));
  const isRevoked = (claim: ClaimRow): boolean =>
    claim.says.revoked ?? (revoked.size > 0 && revoked.has(idOf(claim)));
  return claims
    .filter((claim) => !isRevoked(claim))
    .sort((a, b) => (a.claimedAt + a.id < b.claimedAt + b.id ? -1 : 1));
}

function statusOf(
  detecting: ClaimRow[],
  expiresAt: string | null,
  now: string,
): Pick<Assessment, 'status' | 'reason'> {
  if (detecting.length === 0)
    return { status: 'context', reason: 'Its sources give it as context, not for detection' };
  if (expiresAt === null || expiresAt > now) return { status: 'active', reason: null };
  return {
    status: 'expired',
    reason: `It expired on ${expiresAt.slice(0, 10)}, so only earlier events open an alert`,
  };
}

/** One value, from all the claims on it that its reader may see. Null when none stands. */
export function assess(
  all: readonly ClaimRow[],
  ruling: Ruling | undefined,
  now: string,
): Assessment | null {
  const claims = standing(all);
  const [first] = claims;
  if (!first) return null;
  const detecting = claims.filter(({ says }) => says.actionable !== false);
  const expiries = detecting.flatMap(({ says }) => says.expiresAt ?? []);
  const expiresAt =
    expiries.length > 0 && expiries.length === detecting.length ? latest(expiries) : null;
  const { status, reason } = ruling ?? statusOf(detecting, expiresAt, now);

  const weighed = detecting.length > 0 ? detecting : claims;
  const decays = weighed.map((claim) => decay(claim, now));
  const changes = [...decays.map(({ nextStep }) => nextStep), expiresAt].filter(
    (time): time is string => time !== null && time > now,
  );
  const attributed =
    claims.findLast(({ says }) => says.group) ?? claims.findLast(({ says }) => says.country);
  return {
    // Only a source can tell a JA3 fingerprint from the MD5 of a file.
    type: claims.some(({ type }) => type === 'ja3') ? 'ja3' : first.type,
    ioc: first.ioc,
    claims,
    status,
    reason,
    malicious: status === 'active' || status === 'expired',
    confidence: combine(
      weighed,
      decays.map(({ confidence }) => confidence),
    ),
    tlp: strictestTlp(claims.map(({ says }) => says.tlp)),
    tags: [...new Set(claims.flatMap(({ says }) => says.tags ?? []))].slice(0, MAX_TAGS),
    sources: [...new Set(claims.map(({ source }) => source))],
    group: attributed?.says.group ?? null,
    country: attributed?.says.country ?? null,
    firstSeen: earliest(claims.map(firstSeenOf)),
    lastSeen: latest(claims.map(lastSeenOf)),
    expiresAt,
    changesAt: changes.length > 0 ? earliest(changes) : null,
  };
}

/** Whether events from this time on are a reason for an alert. */
export function alertsOn({ status, expiresAt }: Assessment, firstEvent: string): boolean {
  return (
    status === 'active' ||
    (status === 'expired' && Date.parse(firstEvent) <= Date.parse(expiresAt ?? ''))
  );
}
