import type { CheckFinding } from '@parapet/core';
import { TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import { RowItem, Rows } from '../../ui/rows';

export function Findings({ findings }: { findings: readonly CheckFinding[] }): ReactElement {
  return (
    <Rows>
      {findings.map(({ problem, fix }) => (
        <RowItem key={problem} before={<TriangleAlert />} title={problem} detail={fix} />
      ))}
    </Rows>
  );
}
