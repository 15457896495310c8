import { analysisFacts, badge, text, time, type Screening } from '@parapet/api-client';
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
  const { address, valid } = analysis;
  return {
    title: address,
    fields: {
      Valid: badge(valid ? { label: 'yes', tone: 'good' } : { label: 'no', tone: 'critical' }),
      ...analysisFacts(analysis),
    },
    sections: screeningSections(analysis),
  };
}
