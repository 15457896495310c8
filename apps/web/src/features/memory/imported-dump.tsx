import { dumpBadge } from '@parapet/api-client';
import { useCall } from '@parapet/api-client/react';
import { api } from '@parapet/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { Badge } from '../../ui/badge';
import { dumpPath } from './memory-paths';

/** How a dump that was just uploaded is doing, for the tray. */
export default function ImportedDump({ id }: { id: string }): ReactNode {
  const { data } = useCall(api.memoryDumps.get, { params: { id } });
  return (
    data && (
      <p>
        <Badge {...dumpBadge(data)} /> · <Link to={dumpPath(id)}>Open the dump</Link>
      </p>
    )
  );
}
