import {
  badge,
  chainName,
  observable,
  riskBadge,
  screeningSentence,
  text,
  type Column,
} from '@parapet/api-client';
import { toCsv, type AddressAnalysis } from '@parapet/core';
import { printable } from '../../text/printable';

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

export function analysesAsCsv(analyses: readonly AddressAnalysis[]): string {
  const fields = Object.values(CSV_FIELDS);
  const rows = analyses.map((analysis) => fields.map((field) => printable(field(analysis) ?? '')));
  return toCsv([Object.keys(CSV_FIELDS), ...rows]);
}
