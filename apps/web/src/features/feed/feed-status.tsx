import { useCall, useFeed } from '@parapet/api-client/react';
import { api, pluralise } from '@parapet/core';
import type { ReactElement } from 'react';
import { Muted } from '../../ui/layout';
import { Ago } from '../../ui/time';

export function FeedStatus(): ReactElement {
  const feed = useFeed();
  const selfTest = useCall(api.system.selfTest);
  const updatedAt = useCall(api.metrics.get).data?.measuredAt;
  const active = selfTest.isSuccess && selfTest.data.checks.filter(({ ok }) => ok).length;
  return (
    <Muted>
      {active !== false && `${pluralise(active, 'Service')} Active · `}
      {pluralise(feed.length, 'real-time event')}
      {updatedAt && (
        <>
          {' · Last updated: '}
          <Ago time={updatedAt} />
        </>
      )}
    </Muted>
  );
}
