import { defang, pluralise, type Indicator, type IndicatorClaim } from '@parapet/core';
import { badge, code, observable, text, time, type Cell } from './cell';
import {
  attributionOf,
  confidenceCell,
  INDICATOR_STATUS_BADGES,
  INDICATOR_TYPE_LABELS,
  tlpLabel,
} from './indicators';

export function statusReason({ reason, sources }: Indicator): string {
  return `${reason ?? `Listed for detection by ${pluralise(sources.length, 'source')}, so an event that holds it opens an alert`}.`;
}

export function confidenceReason({ type, sources, claims }: Indicator): string {
  return [
    sources.length > 1
      ? `Each of its ${sources.length} sources removes its share of the doubt.`
      : 'One source vouches for it.',
    claims.some(({ confidence }) => confidence === null) &&
      'A claim that states no confidence starts at 70%.',
    type !== 'wallet' && 'A claim weighs less the longer ago it was last seen.',
  ]
    .filter(Boolean)
    .join(' ');
}

export function indicatorFacts(indicator: Indicator): Record<string, Cell> {
  const { ioc, type, status, confidence, tlp, tags } = indicator;
  return {
    Value: observable(ioc, { defanged: true }),
    Type: text(INDICATOR_TYPE_LABELS[type]),
    Status: badge(INDICATOR_STATUS_BADGES[status]),
    Confidence: confidenceCell(confidence),
    Marking: text(tlp && tlpLabel(tlp)),
    Attribution: text(attributionOf(indicator)),
    Tags: text(tags.join(', ')),
    'First seen': time(indicator.firstSeen),
    'Last seen': time(indicator.lastSeen),
    Expires: time(indicator.expiresAt),
  };
}

export function claimFacts(claim: IndicatorClaim): Record<string, Cell> {
  const { tlp, group, country, claimedAt } = claim;
  // A source that gives no times has those of its import.
  const stated = (moment: string): Cell => time(moment === claimedAt ? null : moment);
  return {
    Report: text(claim.report),
    Says: text(claim.note),
    Use: text(claim.actionable ? null : 'Context, not for detection'),
    'Stated confidence': confidenceCell(claim.confidence),
    Marking: text(tlp && tlpLabel(tlp)),
    'Attributes it to': text([group, country].filter(Boolean).join(', ')),
    Tags: text(claim.tags.join(', ')),
    'First seen': stated(claim.firstSeen),
    'Last seen': stated(claim.lastSeen),
    Expires: time(claim.expiresAt),
    Received: time(claimedAt),
    Reference: code(claim.link && defang(claim.link)),
  };
}
