import { revealed, sampleBadge } from '@parapet/api-client';
import { usePage } from '@parapet/api-client/react';
import { api, fieldIs } from '@parapet/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { Badge } from '../../ui/badge';
import { analysisPath } from './sample-paths';

/** The verdict on a file that was just imported, for the tray. */
export default function ImportedSample({ sha256 }: { sha256: string }): ReactNode {
  const { data } = usePage(api.malwareAnalyses.list, { q: fieldIs('sha256', sha256), limit: 1 });
  const analysis = data?.items[0];
  return (
    analysis && (
      <p>
        <Badge {...sampleBadge(analysis)} /> ·{' '}
        <Link
          to={analysisPath(analysis.id)}
          aria-label={`Report on ${revealed(analysis.fileName)}`}
        >
          Open the report
        </Link>
      </p>
    )
  );
}
