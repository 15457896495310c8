import { viewQuery } from '@parapet/api-client';
import { usePage } from '@parapet/api-client/react';
import { formatCount, NO_VALUE, type ListEndpoint } from '@parapet/core';
import type { ReactElement } from 'react';
import { Stat } from './stat';

interface CountStatProps {
  label: string;
  note: string;
  endpoint: ListEndpoint;
  /** What that page's view keeps to, unasked. */
  only?: string;
  q?: string;
  /** The page that lists the endpoint's rows. */
  path: string;
}

/** How many rows of a list match a query, linked to those rows. */
export function CountStat({ label, note, endpoint, only, q, path }: CountStatProps): ReactElement {
  const { data, error } = usePage(endpoint, { q: viewQuery({ only }, q), limit: 1 });
  const trouble = data ? 'Stale' : 'Could not load';
  return (
    <Stat
      label={label}
      value={data ? formatCount(data.total) : NO_VALUE}
      note={error ? trouble : data ? note : 'Counting...'}
      tone={error ? 'medium' : undefined}
      to={q ? `${path}${path.includes('?') ? '&' : '?'}${new URLSearchParams({ q })}` : path}
    />
  );
}
