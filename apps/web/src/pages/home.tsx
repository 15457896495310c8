import { CONNECTION_LOST, DASHBOARD_METRICS } from '@parapet/api-client';
import { queryKey, useClient, useLiveState } from '@parapet/api-client/react';
import { api } from '@parapet/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { MetricStats } from '../features/metrics/metric-stats';
import { Chapter, Features, Hero, Integrations } from '../features/public/overview';
import { CAPABILITIES, CORE_SYSTEMS } from '../features/public/platform-tour';
import { SiteFrame } from '../features/public/site-frame';
import { SignedIn } from '../features/session/signed-in';
import { Notice } from '../ui/notice';

function ConnectionNotice(): ReactElement | null {
  return useLiveState().lostAt ? <Notice tone="medium">{CONNECTION_LOST}</Notice> : null;
}

/** The figures of whoever is signed in. A stranger has none, and is shown none. */
function LiveFigures(): ReactElement | null {
  const client = useClient();
  // Asked anew on each visit: an answer from before a sign-in or a sign-out would mislead.
  const { data } = useQuery({
    queryKey: queryKey(api.system.info, 'now'),
    queryFn: () => client.call(api.system.info),
    gcTime: 0,
  });
  if (!data?.signedIn) return null;
  return (
    <SignedIn>
      <ConnectionNotice />
      <MetricStats shown={DASHBOARD_METRICS} />
    </SignedIn>
  );
}

export default function HomePage(): ReactElement {
  return (
    <SiteFrame title="Platform Overview">
      <Hero />
      <LiveFigures />
      <Chapter title="Core Systems" text="Where an analyst spends the day.">
        <Features features={CORE_SYSTEMS} />
      </Chapter>
      <Chapter title="Advanced Capabilities" text="What works behind them.">
        <Features features={CAPABILITIES} />
      </Chapter>
      <Chapter title="Integrations" text="It works with what you already run.">
        <Integrations />
      </Chapter>
    </SiteFrame>
  );
}
