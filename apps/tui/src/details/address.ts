import { badge, text, time, type Screening } from '@parapet/api-client';
import type { AddressAnalysis } from '@parapet/core';
import type { Details, Section } from '../text/details';

export const screeningSections = ({ findings, checked, unchecked }: Screening): Section[] => [
  {
    title: 'Findings',
    rows: findings.map(({ listedAt, message }) => [time(listedAt), text(message)]),
  },
  { title: 'Checked', rows: checked.map((line) => [text(line)]) },
  { title: 'Not checked', rows: unchecked.map((line) => [text(line)]) },
];

export function addressDetails(analysis: AddressAnalysis): Details {
  const { valid, riskLevel } = analysis;
  return {
    title: analysis.address,
    fields: {
      Valid: badge(valid ? { label: 'yes', tone: 'good' } : { label: 'no', tone: 'critical' }),
      Currency: text(analysis.currency),
      Network: text(analysis.network),
      Kind: text(analysis.kind),
      Risk: badge({ label: riskLevel, tone: riskLevel === 'unknown' ? 'neutral' : riskLevel }),
    },
    sections: screeningSections(analysis),
  };
}
