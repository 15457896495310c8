import { useCall } from '@parapet/api-client/react';
import { api, formatCount, NO_VALUE, type LeakSummary } from '@parapet/core';
import type { ReactElement } from 'react';
import { Stat } from '../../ui/stat';

function uncheckedBecause({ terms, notices }: LeakSummary): string | null {
  if (terms === 0) return 'Nothing is watched';
  return notices === 0 ? 'No source has delivered' : null;
}

export function DarkWebStat(): ReactElement {
  const { data, error } = useCall(api.leakNotices.summary);
  const unchecked = data ? uncheckedBecause(data) : 'Counting...';
  const trouble = data ? 'Stale' : 'Could not load';
  return (
    <Stat
      label="Dark Web Intel"
      value={data && !unchecked ? formatCount(data.findings) : NO_VALUE}
      note={error ? trouble : (unchecked ?? 'Notices that name you')}
      tone={error ? 'medium' : undefined}
      to="/advanced-threat-intelligence?tab=dark-web"
    />
  );
}
