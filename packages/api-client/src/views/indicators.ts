import {
  api,
  formatPercent,
  type Indicator,
  type IndicatorStatus,
  type IndicatorType,
  type Tlp,
} from '@parapet/core';
import { ago, badge, observable, quantity, text, type Badge, type Cell } from './cell';
import { MARK_ACTIONS } from './indicator-marks';
import { defineView } from './view';

export const INDICATOR_TYPE_LABELS: Record<IndicatorType, string> = {
  ipv4: 'IPv4',
  ipv6: 'IPv6',
  cidr: 'Network',
  domain: 'Domain',
  url: 'URL',
  email: 'E-mail',
  md5: 'MD5',
  sha1: 'SHA-1',
  sha256: 'SHA-256',
  ja3: 'JA3',
  ja4: 'JA4',
  wallet: 'Wallet',
};

export const INDICATOR_STATUS_BADGES: Record<IndicatorStatus, Badge> = {
  active: { label: 'Malicious', tone: 'high' },
  expired: { label: 'Expired', tone: 'medium' },
  context: { label: 'Context', tone: 'info' },
  'known-good': { label: 'Known good', tone: 'good' },
  allowed: { label: 'Allowed', tone: 'good' },
  'false-positive': { label: 'False positive', tone: 'neutral' },
};

export const tlpLabel = (tlp: Tlp): string => `TLP:${tlp.toUpperCase()}`;

export const confidenceCell = (confidence: number | null): Cell =>
  quantity(confidence, (share) => formatPercent(Math.round(share * 100)));

export const sourceNames = ({ sources }: Indicator): string =>
  sources.map(({ name }) => name).join(', ');

/** Who is said to be behind it, with the source that says so. */
export function attributionOf({ attribution, claims }: Indicator): string | null {
  if (!attribution) return null;
  const { group, country } = attribution;
  const source = claims.findLast((claim) => claim.group === group && claim.country === country);
  return `${[group, country].filter(Boolean).join(', ')} (${source?.source ?? 'an earlier claim'})`;
}

export const indicatorsView = defineView({
  title: 'Indicators',
  endpoint: api.indicators.list,
  id: (indicator) => indicator.id,
  empty: {
    title: 'No indicators yet',
    hint: 'Import a list, a STIX bundle, a MISP event or a report.',
    command: 'parapet import bad-addresses.txt',
  },
  columns: [
    { title: 'Type', cell: ({ type }) => text(type), sort: 'type' },
    {
      title: 'Indicator',
      cell: ({ ioc }) => observable(ioc, { defanged: true }),
      sort: 'ioc',
      priority: 'main',
    },
    { title: 'Sources', cell: (indicator) => text(sourceNames(indicator)), narrowest: 12 },
    {
      title: 'Status',
      cell: ({ status }) => badge(INDICATOR_STATUS_BADGES[status]),
      sort: 'status',
    },
    {
      title: 'Confidence',
      cell: ({ confidence }) => confidenceCell(confidence),
      sort: 'confidence',
    },
    { title: 'In logs', cell: ({ sightings }) => quantity(sightings?.count) },
    { title: 'TLP', cell: ({ tlp }) => text(tlp?.toUpperCase()), sort: 'tlp', priority: 'low' },
    { title: 'Tags', cell: ({ tags }) => text(tags.join(', ')), priority: 'low' },
    {
      title: 'Attribution',
      cell: (indicator) => text(attributionOf(indicator)),
      sort: 'group',
      priority: 'low',
    },
    {
      title: 'Last seen',
      cell: ({ lastSeen }) => ago(lastSeen),
      sort: 'lastSeen',
      priority: 'low',
    },
  ],
  actions: MARK_ACTIONS,
});
