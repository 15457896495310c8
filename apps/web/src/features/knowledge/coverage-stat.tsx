import { coverageFigure } from '@parapet/api-client';
import { useCall } from '@parapet/api-client/react';
import { api, NO_VALUE } from '@parapet/core';
import type { ReactElement } from 'react';
import { Progress } from '../../ui/progress';
import { Stat } from '../../ui/stat';

interface CoverageStatProps {
  label: string;
  figure: 'intelligenceScore' | 'surveillanceLevel';
}

/** The share of some actors' techniques that enabled rules cover. */
export function CoverageStat({ label, figure }: CoverageStatProps): ReactElement {
  const { data, error } = useCall(api.knowledge.summary);
  const coverage = data?.[figure];
  const { value, note } = coverage
    ? coverageFigure(coverage)
    : { value: NO_VALUE, note: 'Counting...' };
  const trouble = data ? 'Stale' : 'Could not load';
  const percent = coverage?.percent ?? null;
  return (
    <Stat
      label={label}
      value={value}
      note={
        <>
          {percent !== null && <Progress label={label} percent={percent} />}
          {error ? trouble : note}
        </>
      }
      tone={error ? 'medium' : undefined}
      to="/intelligence?kind=techniques&sort=-actors"
    />
  );
}
