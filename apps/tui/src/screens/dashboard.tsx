import { alertsView, DASHBOARD_METRICS, metricText, websitesView } from '@parapet/api-client';
import { useCall } from '@parapet/api-client/react';
import { api, NO_VALUE, type MetricName, type SecurityMetrics } from '@parapet/core';
import { Box } from 'ink';
import { useState, type ReactElement } from 'react';
import { faint, gap } from '../text/line';
import { Figures, FIGURES_HEIGHT, type Figure } from '../ui/figures';
import { Lines } from '../ui/lines';
import { ListBrowser } from '../ui/list-browser';
import { ListSummary } from '../ui/list-summary';
import { failureMessage, LOADING, Message } from '../ui/message';
import { inside, Panel } from '../ui/panel';
import { splitRows, type ScreenProps } from '../ui/space';
import { useStaleMark } from '../ui/staleness';
import { AlertDetails } from './alerts/queue';
import { FeedPanel } from './feed';
import { Trends, TRENDS_HEIGHT } from './trends';

/** The figures, and a line for what must be said about them. */
const METRICS_HEIGHT = FIGURES_HEIGHT + 1;
const ALERTS_SHARE = 0.56;
const SIDE_BY_SIDE_WIDTH = 140;
const FAILING_FIRST = { sort: '-status' };

function toneOf(name: MetricName, metrics: SecurityMetrics): Figure['tone'] {
  if (name === 'activeThreats' && metrics.activeThreats) return 'critical';
  return name === 'systemUptime' && metrics.websitesDown ? 'medium' : undefined;
}

function Metrics({ size }: ScreenProps): ReactElement {
  const { data: metrics, error } = useCall(api.metrics.get);
  const stale = useStaleMark({ data: metrics, error });
  if (!metrics) {
    return (
      <Panel title="Metrics" size={size} passive>
        <Message {...(error ? failureMessage(error) : LOADING)} size={inside(size)} />
      </Panel>
    );
  }
  const figures = DASHBOARD_METRICS.map((metric) => ({
    ...metric,
    value: metricText(metrics, metric.name),
    tone: toneOf(metric.name, metrics),
  }));
  const reasons = figures
    .filter(({ name }) => metrics[name] === null)
    .map(({ name, short }) => faint(`${NO_VALUE} ${short}: ${metrics.unmeasured[name]}  `));
  return (
    <>
      <Figures figures={figures} width={size.width} />
      <Lines lines={[[gap(2), ...stale, ...reasons]]} />
    </>
  );
}

function Surroundings({ size }: ScreenProps): ReactElement {
  const width = size.width >= SIDE_BY_SIDE_WIDTH ? size.width >> 1 : size.width;
  return (
    <Box>
      <ListSummary view={websitesView} query={FAILING_FIRST} size={{ ...size, width }} />
      {width < size.width && <FeedPanel size={{ ...size, width: size.width - width }} />}
    </Box>
  );
}

export function DashboardScreen({ size }: ScreenProps): ReactElement {
  const [showsDetails, setShowsDetails] = useState(false);
  const [metrics, below] = splitRows(size, METRICS_HEIGHT);
  const [, rest] = splitRows(below, TRENDS_HEIGHT);
  const [alerts, surroundings] = splitRows(rest, Math.round(rest.height * ALERTS_SHARE));
  return (
    <>
      {!showsDetails && <Metrics size={metrics} />}
      {!showsDetails && <Trends width={size.width} />}
      <ListBrowser
        view={alertsView}
        title="Newest alerts"
        Details={AlertDetails}
        onDetails={setShowsDetails}
        size={showsDetails ? size : alerts}
      />
      {!showsDetails && <Surroundings size={surroundings} />}
    </>
  );
}
