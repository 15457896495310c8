import { badge, text, time } from '@parapet/api-client';
import type { AddressAnalysis } from '@parapet/core';
import type { Details } from '../text/details';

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
    sections: [
      {
        title: 'Findings',
        rows: analysis.findings.map(({ listedAt, message }) => [time(listedAt), text(message)]),
      },
      { title: 'Checked', rows: analysis.checked.map((line) => [text(line)]) },
      { title: 'Not checked', rows: analysis.unchecked.map((line) => [text(line)]) },
    ],
  };
}
