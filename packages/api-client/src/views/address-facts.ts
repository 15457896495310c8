import {
  pluralise,
  type AddressAnalysis,
  type AddressFinding,
  type FindingKind,
  type RiskLevel,
  type TraceNode,
} from '@parapet/core';
import { badge, severityBadge, text, type Badge, type Cell } from './cell';

/** What screening says, of an address that was analysed or of a tracked wallet. */
export type Screening = Pick<AddressAnalysis, 'riskLevel' | 'findings' | 'checked' | 'unchecked'>;

const CHAIN_NAMES: Record<string, string> = {
  btc: 'Bitcoin',
  bch: 'Bitcoin Cash',
  ltc: 'Litecoin',
  doge: 'Dogecoin',
  eth: 'Ethereum',
  xmr: 'Monero',
  trx: 'Tron',
};

export const FINDING_LABELS: Record<FindingKind, string> = {
  sanctions: 'Sanctioned',
  ransomware: 'Ransomware',
  indicator: 'Indicator',
  label: 'Label',
};

export function chainName({
  currency,
  network,
}: {
  currency: string;
  network: string | null;
}): string {
  const name = CHAIN_NAMES[currency] ?? currency.toUpperCase();
  return network && network !== 'mainnet' ? `${name} ${network}` : name;
}

export const shortAddress = (address: string): string =>
  `${address.slice(0, 8)}…${address.slice(-6)}`;

export const riskBadge = (risk: RiskLevel): Badge =>
  risk === 'unknown' ? { label: 'UNKNOWN', tone: 'neutral' } : severityBadge(risk);

export const findingTitle = ({ kind, subject, list }: AddressFinding): string =>
  `${FINDING_LABELS[kind]}: ${subject ?? list}`;

export function screeningSentence({ riskLevel, findings }: Screening): string {
  if (findings.length > 0) return [...new Set(findings.map(findingTitle))].join('; ');
  return riskLevel === 'unknown'
    ? 'Not screened: there is no list to check it against'
    : 'On none of the lists that were checked';
}

export function analysisFacts(analysis: AddressAnalysis): Record<string, Cell> {
  const { currency, network, kind, requestedAmount, riskLevel } = analysis;
  return {
    Chain: text(currency && chainName({ currency, network })),
    Kind: text(kind),
    'Asks for': text(requestedAmount && `${requestedAmount} ${currency?.toUpperCase() ?? ''}`),
    Risk: badge(riskBadge(riskLevel)),
  };
}

export function foundSentence(found: readonly AddressAnalysis[]): string {
  const valid = found.filter((analysis) => analysis.valid).length;
  if (found.length === 0) return 'That text holds no valid address';
  const others = valid < found.length ? `, and ${found.length - valid} not valid` : '';
  return `That text holds ${pluralise(valid, 'valid address', 'valid addresses')}${others}`;
}

export const TRACE_END_WORDS: Record<NonNullable<TraceNode['end']>, string> = {
  labelled: 'Known address',
  unspent: 'Still there',
  mixing: 'Lost in mixing',
  hops: 'Last hop',
  budget: 'Out of requests',
  failed: 'Could not be read',
};
