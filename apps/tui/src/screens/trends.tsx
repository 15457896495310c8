import { useCall } from '@parapet/api-client/react';
import { api, formatCount, HOUR, messageOf } from '@parapet/core';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import { faint, fit, gap, lineWidth, span, type Line } from '../text/line';
import { sparkline } from '../text/sparkline';
import { useKeys } from '../ui/keys/key-provider';
import { bind } from '../ui/keys/key-table';
import { Lines } from '../ui/lines';
import { useStaleMark } from '../ui/staleness';
import { useNow } from '../ui/use-now';

export const TRENDS_HEIGHT = 2;
const LABEL_WIDTH = 12;
const MARGIN = 2;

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

function sumsLine(steps: readonly Step[], notable: string): Line {
  const some = sum(steps, 'notable');
  return [
    span(` ${formatCount(sum(steps, 'count'))}`, { bold: true }),
    ...(some > 0 ? [span(` (${formatCount(some)} ${notable})`, { tone: 'high' })] : []),
  ];
}

function barsLine(steps: readonly Step[], width: number): Line {
  const points = steps.map((step) => ({ x: step.from, y: step.count, isMarked: step.notable > 0 }));
  return sparkline({ points }, width)[0] ?? [];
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
  const series = [
    {
      name: 'Alerts',
      call: alerts,
      stale: useStaleMark(alerts),
      steps: alertSteps,
      notable: 'severe',
    },
    {
      name: 'Events',
      call: events,
      stale: useStaleMark(events),
      steps: eventHours && inBars(eventHours, hoursPerBar),
      notable: 'blocked',
    },
  ].map((one) => ({ ...one, sums: one.steps ? sumsLine(one.steps, one.notable) : [] }));
  // The bars give way to the words, and alike in both rows, so that their hours stay in line.
  const words = Math.max(...series.map(({ stale, sums }) => lineWidth([...stale, ...sums])));
  const room = width - MARGIN - LABEL_WIDTH - words;
  const lines = series.map(({ name, call: { error }, stale, steps, sums }): Line => [
    gap(MARGIN),
    ...fit([span(`${name} `), faint(label)], LABEL_WIDTH),
    ...stale,
    ...(steps
      ? [...barsLine(steps, room), ...sums]
      : [
          error
            ? span(`Could not load: ${messageOf(error)}`, { tone: 'critical' })
            : faint('Loading…'),
        ]),
  ]);
  return <Lines lines={lines.map((line) => fit(line, width))} />;
}
