import { formatDuration, type SelfCheck } from '@parapet/core';
import type { ReactElement } from 'react';
import { Badge } from '../../ui/badge';
import { RowItem, Rows } from '../../ui/rows';

export function SelfChecks({ checks }: { checks: readonly SelfCheck[] }): ReactElement {
  return (
    <Rows>
      {checks.map(({ name, ok, ms, detail }) => (
        <RowItem
          key={name}
          before={<Badge label={ok ? 'PASS' : 'FAIL'} tone={ok ? 'good' : 'critical'} />}
          title={name}
          detail={detail}
          after={formatDuration(ms)}
        />
      ))}
    </Rows>
  );
}
