import {
  addressRange,
  addressValue,
  ALERT_CATEGORIES,
  huntForIndicator,
  TLP_LEVELS,
  tlpAllows,
  type Alert,
  type AlertCategory,
  type EventField,
  type IndicatorType,
  type SecurityEvent,
  type Severity,
  type Tlp,
} from '@parapet/core';
import { topicsOf } from '@parapet/engines';
import type { Sighting } from '../../../platform/event-store/event-store';
import type { Finding, Statement } from '../../alerts/finding';
import type { ClaimRow } from '../indicator.entity';
import type { Assessment } from '../store/assessment';

export const INDICATOR_DETECTOR = 'indicator';

const MAX_SOURCES_NAMED = 5;
const DOUBTFUL_BELOW = 0.3;
const GRAVEST_FIRST: AlertCategory[] = ['ransomware', 'malware', 'phishing', 'ddos'];

const NOUNS: Record<IndicatorType, string> = {
  ipv4: 'address',
  ipv6: 'address',
  cidr: 'network',
  domain: 'domain',
  url: 'URL',
  email: 'mail address',
  md5: 'hash',
  sha1: 'hash',
  sha256: 'hash',
  ja3: 'TLS fingerprint',
  ja4: 'TLS fingerprint',
  wallet: 'wallet',
};

type Ends = Pick<Finding, 'source' | 'target'>;

function endsOf({ type, ioc }: Assessment, event: SecurityEvent | undefined): Ends {
  const first = (...fields: EventField[]): string | null =>
    fields.map((field) => event?.[field]).find((value) => typeof value === 'string') ?? null;
  const caller = first('source.ip', 'host.name', 'user.name');
  const called = first('host.name', 'url.domain', 'destination.ip', 'url.path');
  if (type === 'domain' || type === 'url') return { source: caller, target: ioc };

  const range = addressRange(ioc);
  if (!range) return { source: first('source.ip') ?? ioc, target: called };
  const listed = (field: EventField): string | null => {
    const number = addressValue(first(field) ?? '');
    return number !== undefined && number >= range.first && number <= range.last
      ? first(field)
      : null;
  };
  const destination = listed('destination.ip');
  if (destination) return { source: caller, target: destination };
  return { source: listed('source.ip') ?? ioc, target: called };
}

function categoryOfClaim({ says }: ClaimRow): AlertCategory | undefined {
  return [...(says.tags ?? []), says.note ?? '', says.report ?? '']
    .flatMap(topicsOf)
    .flatMap((topic) => ALERT_CATEGORIES.filter((category) => category === topic))[0];
}

/** The gravest that any claim gives, so that the order of the imports does not decide it. */
function categoryOf({ claims }: Assessment): AlertCategory {
  const given = claims.map(categoryOfClaim);
  return GRAVEST_FIRST.find((category) => given.includes(category)) ?? 'suspicious';
}

function severityOf(category: AlertCategory, confidence: number): Severity {
  if (category === 'ransomware') return 'critical';
  return confidence < DOUBTFUL_BELOW ? 'medium' : 'high';
}

function describeClaim({ source, claimedAt, says }: ClaimRow): string {
  const { firstSeen, report, note, group, tlp } = says;
  const when = [
    firstSeen && `first seen ${firstSeen.slice(0, 10)}`,
    `imported ${claimedAt.slice(0, 10)}`,
    tlp && `TLP:${tlp.toUpperCase()}`,
  ];
  return [
    `${source} (${when.filter(Boolean).join(', ')})`,
    report && ` in "${report}"`,
    note && `, which says "${note}"`,
    group && ` and attributes it to ${group}`,
  ].join('');
}

function describe({ ioc, claims }: Assessment): string {
  // Each source once, by its latest word.
  const bySource = [...new Map(claims.map((claim) => [claim.source, claim])).values()];
  const named = bySource.slice(0, MAX_SOURCES_NAMED).map(describeClaim);
  if (bySource.length > named.length) named.push(`${bySource.length - named.length} more`);
  return `${ioc} is in your logs and is listed by ${named.join('; and by ')}.`;
}

const tagOf = (tlp: Tlp): string => `tlp:${tlp}`;

/** Whether an alert quotes intelligence that must stay inside its organisation. */
export function isRestricted({ detector, tags }: Pick<Alert, 'detector' | 'tags'>): boolean {
  return (
    detector === INDICATOR_DETECTOR &&
    TLP_LEVELS.some((tlp) => !tlpAllows('amber', tlp) && tags.includes(tagOf(tlp)))
  );
}

/** The part of an alert that follows from the claims alone. */
export function statementOn(indicator: Assessment): Statement {
  const { confidence, tlp } = indicator;
  const tags = [...new Set([...(tlp ? [tagOf(tlp)] : []), ...indicator.tags])];
  const category = categoryOf(indicator);
  const severity = severityOf(category, confidence);
  return { description: describe(indicator), category, severity, confidence, tags };
}

/** What to say of a listed value that is in the logs. */
export function findingOf(
  { key, ...seen }: Sighting,
  indicator: Assessment,
): Omit<Finding, 'organisationId'> {
  return {
    ...seen,
    ...endsOf(indicator, seen.evidence[0]),
    ...statementOn(indicator),
    detector: INDICATOR_DETECTOR,
    key,
    title: `Listed ${NOUNS[indicator.type]} ${key} is in the logs`,
    signature: key,
    query: huntForIndicator(indicator),
  };
}
