import {
  badge,
  chainName,
  observable,
  riskBadge,
  screeningSentence,
  text,
  type Column,
} from '@parapet/api-client';
import type { AddressAnalysis } from '@parapet/core';

function outcomeOf(analysis: AddressAnalysis): string {
  const { reason, findings } = analysis;
  if (!reason) return screeningSentence(analysis);
  return findings.length > 0 ? `${screeningSentence(analysis)}. ${reason}` : reason;
}

export const ANALYSIS_COLUMNS: Column<AddressAnalysis>[] = [
  { title: 'Address', cell: ({ address }) => observable(address), narrowest: 20 },
  {
    title: 'Chain',
    cell: ({ currency, network }) =>
      text(currency ? chainName({ currency, network }) : 'Not valid'),
  },
  { title: 'Risk', cell: ({ riskLevel }) => badge(riskBadge(riskLevel)) },
  { title: 'Result', cell: (analysis) => text(outcomeOf(analysis)), priority: 'main' },
];

const CSV_FIELDS: Record<string, (analysis: AddressAnalysis) => string | null> = {
  address: ({ address }) => address,
  valid: ({ valid }) => String(valid),
  reason: ({ reason }) => reason,
  currency: ({ currency }) => currency,
  network: ({ network }) => network,
  kind: ({ kind }) => kind,
  requestedAmount: ({ requestedAmount }) => requestedAmount,
  riskLevel: ({ riskLevel }) => riskLevel,
  findings: ({ findings }) =>
    findings.map(({ message, listedAt }) => `${message} (${listedAt.slice(0, 10)})`).join(' | '),
  checked: ({ checked }) => checked.join(' | '),
  unchecked: ({ unchecked }) => unchecked.join(' | '),
};

export const CSV_COLUMNS = Object.entries(CSV_FIELDS).map(
  ([title, field]): Column<AddressAnalysis> => ({
    title,
    cell: (analysis) => text(field(analysis)),
  }),
);
