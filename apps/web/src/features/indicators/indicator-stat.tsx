import { useCall } from '@parapet/api-client/react';
import { api, formatCount, formatPercent, HIGH_CONFIDENCE, NO_VALUE } from '@parapet/core';
import type { ReactElement } from 'react';
import { Stat } from '../../ui/stat';
import { indicatorsPath } from './indicator-paths';

const FIGURES = {
  total: { label: 'Total IOCs', note: 'From files and sources', to: indicatorsPath() },
  malicious: {
    label: 'Malicious IOCs',
    note: 'Active or expired',
    to: indicatorsPath({ q: 'malicious:true' }),
  },
  highConfidence: {
    label: 'High Confidence',
    note: `Malicious, at ${formatPercent(HIGH_CONFIDENCE * 100)} or more`,
    to: indicatorsPath({ q: `malicious:true and confidence >= ${HIGH_CONFIDENCE}` }),
  },
  sighted: {
    label: 'Sighted IOCs',
    note: 'Held by a stored event',
    to: indicatorsPath({ sighted: 'true' }),
  },
};

export function IndicatorStat({ figure }: { figure: keyof typeof FIGURES }): ReactElement {
  const { data, error } = useCall(api.indicators.summary);
  const { label, note, to } = FIGURES[figure];
  const trouble = data ? 'Stale' : 'Could not load';
  return (
    <Stat
      label={label}
      value={data ? formatCount(data[figure]) : NO_VALUE}
      note={error ? trouble : data ? note : 'Counting...'}
      tone={error ? 'medium' : undefined}
      to={to}
    />
  );
}
