import {
  addressRange,
  addressValue,
  ALERT_CATEGORIES,
  quoteQueryValue,
  type AlertCategory,
  type EventField,
  type IndicatorType,
  type SecurityEvent,
} from '@parapet/core';
import type { Sighting } from '../../platform/event-store/event-store';
import type { Finding } from '../alerts/finding';
import type { ClaimRow } from './indicator.entity';

export const INDICATOR_DETECTOR = 'indicator';

const MAX_SOURCES_NAMED = 5;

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

function huntFor({ type, ioc }: ClaimRow): string {
  const exact = quoteQueryValue(ioc);
  if (type === 'domain') return `observable:(${exact} or *.${ioc})`;
  if (type !== 'url' || ioc.includes('?')) return `observable:${exact}`;
  return `observable:(${exact} or ${ioc.replace(/[\\()":<>|*{}]/g, '\\$&')}?*)`;
}

function endsOf({ type, ioc }: ClaimRow, event: SecurityEvent | undefined): Ends {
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

function categoryOf(claims: readonly ClaimRow[]): AlertCategory {
  const categories = claims
    .flatMap(({ topics }) => topics)
    .flatMap((topic) => ALERT_CATEGORIES.filter((category) => category === topic));
  return categories[0] ?? 'suspicious';
}

function describe(ioc: string, claims: readonly ClaimRow[]): string {
  const named = claims.slice(0, MAX_SOURCES_NAMED).map(({ source, firstSeen, note }) => {
    const remark = note && `, which says "${note}"`;
    return `${source} (imported ${firstSeen.slice(0, 10)})${remark}`;
  });
  if (claims.length > named.length) named.push(`${claims.length - named.length} more`);
  return `${ioc} is in your logs and is listed by ${named.join('; and by ')}.`;
}

/** What to say of a listed value that is in the logs. `claims` come oldest first. */
export function findingOf(
  { key, ...seen }: Sighting,
  claims: readonly ClaimRow[],
): Omit<Finding, 'organisationId'> {
  const [indicator] = claims;
  if (!indicator) throw new Error(`${key} was matched, but nothing lists it`);
  const category = categoryOf(claims);
  return {
    ...seen,
    ...endsOf(indicator, seen.evidence[0]),
    detector: INDICATOR_DETECTOR,
    key,
    title: `Listed ${NOUNS[indicator.type]} ${key} is in the logs`,
    description: describe(key, claims),
    category,
    severity: category === 'ransomware' ? 'critical' : 'high',
    signature: key,
    query: huntFor(indicator),
  };
}
