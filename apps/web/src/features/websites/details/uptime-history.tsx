import { budgetBadge } from '@parapet/api-client';
import { useCall } from '@parapet/api-client/react';
import {
  api,
  formatPercent,
  NO_VALUE,
  UPTIME_WINDOWS,
  type Uptime,
  type UptimeWindow,
  type Website,
} from '@parapet/core';
import { ToggleGroup } from 'radix-ui';
import type { ReactElement } from 'react';
import { Card, Muted } from '../../../ui/layout';
import { Loaded } from '../../../ui/states';
import { UptimeTimeline } from '../../../ui/uptime-timeline';
import { useUrlState } from '../../../ui/url-state';
import styles from './details.module.css';
import { LatencyChart } from './latency-chart';

const WINDOW_LABELS: Record<UptimeWindow, string> = {
  '24h': '24 hours',
  '7d': '7 days',
  '30d': '30 days',
  '90d': '90 days',
};

function WindowTile({ window, uptime }: { window: UptimeWindow; uptime: Uptime }): ReactElement {
  const { percent, coverage, belowThreshold, budgetMs, budgetLeftMs } = uptime;
  const budget = budgetBadge(uptime);
  const left = budgetLeftMs && budgetMs ? Math.max(budgetLeftMs / budgetMs, 0) : 0;
  return (
    <ToggleGroup.Item value={window} className={styles.window}>
      <span>
        {WINDOW_LABELS[window]} {belowThreshold && <b data-tone="medium">Below threshold</b>}
      </span>
      <strong>{percent === null ? <Muted>{NO_VALUE}</Muted> : formatPercent(percent)}</strong>
      <span>
        {percent === null
          ? 'Nothing observed'
          : `${coverage < 1 ? 'Under 1' : Math.floor(coverage)}% observed`}
      </span>
      <span className={styles.budget}>
        Error budget
        <span>
          <i style={{ width: `${100 * left}%` }} />
        </span>
      </span>
      <span data-tone={budget.tone}>{budget.label}</span>
    </ToggleGroup.Item>
  );
}

/** The four windows side by side. The chosen one is drawn beneath them. */
export function UptimeHistory({ site }: { site: Website }): ReactElement {
  const url = useUrlState();
  const window = UPTIME_WINDOWS.find((one) => one === url.get('window')) ?? '24h';
  const history = useCall(api.websites.history, { params: { id: site.id }, query: { window } });
  return (
    <Card title="Uptime and Response Time" aside={<Muted>Threshold {site.uptimeThreshold}%</Muted>}>
      <ToggleGroup.Root
        type="single"
        aria-label="Window"
        className={styles.windows}
        value={window}
        onValueChange={(id) => id && url.set({ window: id })}
      >
        {UPTIME_WINDOWS.map((one) => (
          <WindowTile key={one} window={one} uptime={site.uptimes[one]} />
        ))}
      </ToggleGroup.Root>
      <div className={styles.history}>
        <Loaded query={history}>
          {(data) => (
            <>
              <div className={styles.part}>
                <UptimeTimeline timeline={data.timeline} />
              </div>
              <LatencyChart site={site} history={data} />
            </>
          )}
        </Loaded>
      </div>
    </Card>
  );
}
