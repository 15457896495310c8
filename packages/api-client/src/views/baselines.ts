import {
  api,
  pluralise,
  type BaselineSummary,
  type Explanation,
  type LearntBaseline,
} from '@parapet/core';
import { ago, badge, quantity, text, time, type Cell } from './cell';
import { defineView } from './view';

export const NO_BASELINE = {
  title: 'No baseline yet',
  hint: "The models learn a user's habits from sign-ins, and a host's from its programs and connections.",
  command: 'parapet import auth.log capture.pcap',
};

function stateCell({ isLearning, activeDays, daysNeeded }: BaselineSummary): Cell {
  return badge(
    isLearning
      ? { label: `Learning: ${activeDays} of ${pluralise(daysNeeded, 'day')}`, tone: 'info' }
      : { label: 'Learnt', tone: 'good' },
  );
}

export const baselinesView = defineView({
  title: 'Baselines',
  endpoint: api.baselines.list,
  id: ({ kind, name }) => `${kind}:${name}`,
  empty: NO_BASELINE,
  columns: [
    { title: 'Name', cell: ({ name }) => text(name), sort: 'name', priority: 'main' },
    { title: 'Kind', cell: ({ kind }) => text(kind), sort: 'kind' },
    { title: 'Baseline', cell: stateCell, sort: 'isLearning' },
    { title: 'Active days', cell: ({ activeDays }) => quantity(activeDays), sort: 'activeDays' },
    { title: 'Last seen', cell: ({ lastSeen }) => ago(lastSeen), sort: 'lastSeen' },
  ],
});

export function baselineFacts(baseline: LearntBaseline): Record<string, Cell> {
  return {
    Baseline: stateCell(baseline),
    'Active days': quantity(baseline.activeDays),
    'First seen': time(baseline.firstSeen),
    'Last seen': time(baseline.lastSeen),
  };
}

/** Those that have something to show. */
export function baselineCharts({
  hours,
  outbound,
}: LearntBaseline): { title: string; chart: Explanation['chart'] }[] {
  const byHour = hours.map((y, hour) => ({ x: `${String(hour).padStart(2, '0')}:00`, y }));
  const byDay = outbound.map(({ day, bytes }) => ({ x: day, y: bytes }));
  return [
    { title: 'Hours of signing in (UTC)', xLabel: 'Hour', yLabel: 'Days', points: byHour },
    { title: 'Sent to the outside', xLabel: 'Day', yLabel: 'Bytes', points: byDay },
  ]
    .filter(({ points }) => points.some(({ y }) => y > 0))
    .map(({ title, ...chart }) => ({ title, chart: { kind: 'bars', ...chart } }));
}
