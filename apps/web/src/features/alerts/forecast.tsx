import {
  FORECAST_RULES,
  forecastBadge,
  historyNeeded,
  horizonLabel,
  predictionFacts,
} from '@parapet/api-client';
import { useCall } from '@parapet/api-client/react';
import { api, formatCount, pluralise, type AlertForecast, type Horizon } from '@parapet/core';
import { useMemo, type ReactElement } from 'react';
import { Badge } from '../../ui/badge';
import { ViewAll } from '../../ui/button';
import { Facts } from '../../ui/facts';
import { Card, Muted, Stack } from '../../ui/layout';
import { onDemand } from '../../ui/on-demand';
import { Progress } from '../../ui/progress';
import { RowItem, Rows } from '../../ui/rows';
import { Loaded } from '../../ui/states';
import { alertsPath } from './alerts-path';
import styles from './figures.module.css';

const BarChart = onDemand(() => import('../../ui/bar-chart'));
const CHARTED_DAYS = 90;

function HorizonCard({ horizon, days }: { horizon: Horizon; days: number }): ReactElement {
  const { prediction, neededDays } = horizon;
  const title = horizonLabel(horizon);
  if (!prediction)
    return (
      <Card padded title={title}>
        <strong>Not enough history</strong>
        <Muted>{historyNeeded(horizon, days)}</Muted>
        <Progress label={`History for: ${title}`} percent={(days / neededDays) * 100} />
      </Card>
    );
  return (
    <Card padded title={title} aside={<Badge {...forecastBadge(prediction)} />}>
      <strong className={styles.figure}>
        {formatCount(prediction.expected)}{' '}
        <small>{prediction.expected === 1 ? 'alert' : 'alerts'} expected</small>
      </strong>
      <Facts facts={predictionFacts(prediction)} />
    </Card>
  );
}

function History({ history }: Pick<AlertForecast, 'history'>): ReactElement {
  const chart = useMemo(() => {
    const days = history.slice(-CHARTED_DAYS);
    return {
      summary: `Alerts opened on each of the last ${pluralise(days.length, 'day')}`,
      times: days.map(({ from }) => from),
      series: [{ label: 'Alerts', colour: '--chart', values: days.map(({ alerts }) => alerts) }],
    };
  }, [history]);
  const path = alertsPath(`detectedAt >= "${chart.times[0]}"`, 'all');
  return (
    <Card title="Alerts per Day" aside={<ViewAll to={path} what="Alerts" />}>
      <BarChart {...chart} />
    </Card>
  );
}

/** How many alerts to expect, and how well that was predicted before. */
export function Forecast(): ReactElement {
  return (
    <Loaded query={useCall(api.alerts.forecast)}>
      {({ history, horizons }) => (
        <Stack>
          <div className={styles.cards}>
            {horizons.map((horizon) => (
              <HorizonCard key={horizon.days} horizon={horizon} days={history.length} />
            ))}
          </div>
          {history.length > 1 && <History history={history} />}
          <Card title="How It Is Made">
            <Rows>
              {Object.entries(FORECAST_RULES).map(([title, rule]) => (
                <RowItem key={title} title={title} detail={rule} />
              ))}
            </Rows>
          </Card>
        </Stack>
      )}
    </Loaded>
  );
}
