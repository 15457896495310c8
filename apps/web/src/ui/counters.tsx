import type { Counter } from '@parapet/api-client';
import { NO_VALUE } from '@parapet/core';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { Card } from './layout';
import { Stat, Stats } from './stat';

/** The figures at the top of a page, each of which leads to its rows on that page. */
export function Counters<Summary>(props: {
  counters: readonly Counter<Summary>[];
  summary: UseQueryResult<Summary>;
}): ReactElement {
  const { data, error } = props.summary;
  const trouble = data ? 'Stale' : 'Could not load';
  return (
    <Card>
      <Stats>
        {props.counters.map((counter) => {
          const reading = data && counter.read(data);
          return (
            <Stat
              key={counter.label}
              label={counter.label}
              value={reading?.value ?? NO_VALUE}
              note={error ? trouble : (reading?.note ?? 'Counting...')}
              tone={error ? 'medium' : undefined}
              to={`?${new URLSearchParams(counter.rows)}`}
            />
          );
        })}
      </Stats>
    </Card>
  );
}
