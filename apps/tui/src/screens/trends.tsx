import { useCall } from '@parapet/api-client/react';
import { api, formatCount, HOUR, messageOf } from '@parapet/core';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import { faint, fit, gap, span, type Line } from '../text/line';
import { sparkline } from '../text/sparkline';
import { useKeys } from '../ui/keys/key-provider';
import { bind } from '../ui/keys/key-table';
import { Lines } from '../ui/lines';
import { useStaleMark } from '../ui/staleness';
import { useNow } from '../ui/use-now';

export const TRENDS_HEIGHT = 2;
const LABEL_WIDTH = 12;
/** The margin, the label and the sums. */
const TEXT_WIDTH = 32;

/** The steps are those in which the server counts alerts. */
const PERIODS = [
  { label: '24h', days: 1, hoursPerBar: 1 },
  { label: '7d', days: 7, hoursPerBar: 6 },
  { label: '30d', days: 30, hoursPerBar: 24 },
] as const;

/** `notable` of the `count` are severe, or blocked. */
interface Step {
  from: string;
  count: number;
  notable: number;
}

const sum = (steps: readonly Step[], key: 'count' | 'notable'): number =>
  steps.reduce((total, step) => total + step[key], 0);

function inBars(hours: readonly Step[], hoursPerBar: number): Step[] {
  return hours.flatMap(({ from }, at) => {
    const own = at % hoursPerBar === 0 ? hours.slice(at, at + hoursPerBar) : undefined;
    return own ? { from, count: sum(own, 'count'), notable: sum(own, 'notable') } : [];
  });
}

function seriesLine(steps: readonly Step[], notable: string, width: number): Line {
  const points = steps.map((step) => ({ x: step.from, y: step.count, isMarked: step.notable > 0 }));
  const [bars = []] = sparkline({ points }, width - TEXT_WIDTH);
  const some = sum(steps, 'notable');
  return [
    ...bars,
    span(` ${formatCount(sum(steps, 'count'))}`, { bold: true }),
    ...(some > 0 ? [span(` ${formatCount(some)} ${notable}`, { tone: 'high' })] : []),
  ];
}

/** Bars move on with the hour, though nothing has happened. */
function useEachHour(run: () => void): void {
  const hour = Math.floor(useNow().getTime() / HOUR);
  const last = useRef(hour);
  useEffect(() => {
    if (last.current !== hour) run();
    last.current = hour;
  });
}

/** Alerts and events over time, oldest at the left. */
export function Trends({ width }: { width: number }): ReactElement {
  const [turns, setTurns] = useState(0);
  const { label, days, hoursPerBar } = PERIODS[turns % PERIODS.length] ?? PERIODS[0];
  useKeys([{ ...bind('window', () => setTurns(turns + 1)), inFooter: false }]);
  const alerts = useCall(api.alerts.trends, { query: { days } });
  const events = useCall(api.events.activity, { query: { hours: days * 24 } });
  useEachHour(() => void Promise.all([alerts.refetch(), events.refetch()]));

  const alertSteps = alerts.data?.steps.map(({ from, alerts: count, severe }) => ({
    from,
    count,
    notable: severe,
  }));
  const eventHours = events.data?.map(({ hour, events: count, blocked }) => ({
    from: hour,
    count,
    notable: blocked,
  }));
  const row = (name: string, error: unknown, stale: Line, series: Line | undefined): Line => [
    gap(2),
    ...fit([span(`${name} `), faint(label)], LABEL_WIDTH),
    ...stale,
    ...(series ?? [
      error ? span(`Could not load: ${messageOf(error)}`, { tone: 'critical' }) : faint('Loading…'),
    ]),
  ];
  const lines = [
    row(
      'Alerts',
      alerts.error,
      useStaleMark(alerts),
      alertSteps && seriesLine(alertSteps, 'severe', width),
    ),
    row(
      'Events',
      events.error,
      useStaleMark(events),
      eventHours && seriesLine(inBars(eventHours, hoursPerBar), 'blocked', width),
    ),
  ];
  return <Lines lines={lines.map((line) => fit(line, width))} />;
}
