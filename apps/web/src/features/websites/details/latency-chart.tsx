import { TIMING_LABELS } from '@parapet/api-client';
import {
  DAY,
  formatCount,
  formatDuration,
  formatTime,
  HOUR,
  MINUTE,
  NO_VALUE,
  SECOND,
  TIMING_PHASES,
  type LatencyPoint,
  type Website,
  type WebsiteHistory,
} from '@parapet/core';
import { Activity } from 'lucide-react';
import { useMemo, useState, type ReactElement } from 'react';
import Plot from 'uplot';
import { Chart, timePlotOptions, token, type Drawing } from '../../../ui/chart';
import { Empty } from '../../../ui/states';
import { meanOf, withGaps, type Plotted } from './latency-points';

const PHASE_COLOURS = {
  dns: '--chart-4',
  connect: '--chart-2',
  tls: '--chart-3',
  firstByte: '--chart',
};
/** A new site's axis starts with the site, but shows at least this much. */
const SHORTEST_AXES = { check: 15 * MINUTE, hour: 12 * HOUR, day: 14 * DAY };

const orDash = (milliseconds: number | null): string =>
  milliseconds === null ? NO_VALUE : formatDuration(milliseconds);

/** A value between two gaps has no line, so it gets a dot. */
function lonePoints(plot: Plot, series: number): number[] {
  const values = [...(plot.data[series] ?? [])];
  const has = (at: number): boolean => typeof values[at] === 'number';
  return [...values.keys()].filter((at) => has(at) && !has(at - 1) && !has(at + 1));
}

function drawingOf(plotted: Plotted[], from: number, to: number): Drawing {
  const column = (valueOf: (point: LatencyPoint) => number | null): (number | null)[] =>
    plotted.map(({ point }) => point && valueOf(point));
  // Each phase is drawn on top of those before it, so the tallest goes first.
  const stacked = TIMING_PHASES.map((phase, index) => ({
    colour: token(PHASE_COLOURS[phase]),
    values: column(
      ({ timings }) =>
        timings && TIMING_PHASES.slice(0, index + 1).reduce((sum, one) => sum + timings[one], 0),
    ),
  })).toReversed();
  const noPoints = { width: 0, points: { show: false } };
  return {
    data: [
      plotted.map(({ at }) => at / SECOND),
      ...stacked.map(({ values }) => values),
      column(({ failures, checks }) => (failures > 0 ? Math.max(failures / checks, 0.15) : null)),
      column(({ mean }) => mean),
    ],
    options: {
      ...timePlotOptions(formatDuration, 58),
      scales: {
        x: { range: [from / SECOND, to / SECOND] },
        y: { range: (_plot, _min, max) => [0, Math.max((max ?? 0) * 1.1, 5)] },
        failed: { range: [0, 1] },
      },
      series: [
        {},
        ...stacked.map(({ colour }) => ({
          ...noPoints,
          fill: `color-mix(in srgb, ${colour} 70%, ${token('--surface-card')})`,
        })),
        {
          ...noPoints,
          scale: 'failed',
          fill: `color-mix(in srgb, ${token('--critical')} 55%, transparent)`,
          paths: Plot.paths.bars?.({ size: [1, 6, 2] }),
        },
        {
          stroke: token('--accent'),
          width: 1.25,
          points: { show: true, size: 5, fill: token('--accent'), filter: lonePoints },
        },
      ],
    },
  };
}

export function LatencyChart({
  site,
  history,
}: {
  site: Website;
  history: WebsiteHistory;
}): ReactElement {
  const { latency, step } = history;
  const [hovered, setHovered] = useState<number | null>(null);
  const plotted = useMemo(
    () => withGaps(latency, step, site.checkInterval),
    [latency, step, site.checkInterval],
  );
  // In whole minutes, so that a refresh with no new check draws nothing again.
  const to = Math.ceil(Date.parse(history.to) / MINUTE) * MINUTE;
  const since = Math.max(Date.parse(history.from), Date.parse(site.createdAt));
  const from = Math.min(since, plotted[0]?.at ?? since, to - SHORTEST_AXES[step]);
  const drawing = useMemo(() => drawingOf(plotted, from, to), [plotted, from, to]);
  if (latency.length === 0)
    return (
      <Empty
        icon={Activity}
        title="No checks in this window"
        hint="Each check adds its response time here."
      />
    );

  const pointed = hovered === null ? undefined : plotted[hovered];
  const points = pointed ? [pointed.point ?? []].flat() : latency;
  const mean = orDash(meanOf(points, (point) => point.mean));
  const failures = points.reduce((sum, point) => sum + point.failures, 0);
  const phases = TIMING_PHASES.filter((phase) => latency.some(({ timings }) => timings?.[phase]));
  return (
    <Chart
      summary={`Response time: ${mean} on average, and ${formatCount(failures)} failed`}
      drawing={drawing}
      legend={[
        { label: 'Response', colour: '--accent', value: mean },
        ...phases.map((phase) => ({
          label: TIMING_LABELS[phase],
          colour: PHASE_COLOURS[phase],
          value: orDash(meanOf(points, ({ timings }) => timings?.[phase])),
        })),
        {
          label: 'Failed',
          colour: '--critical',
          value: points.length > 0 ? formatCount(failures) : NO_VALUE,
        },
      ]}
      moment={
        pointed ? (pointed.point ? formatTime(pointed.point.from) : 'Not checked') : 'On average'
      }
      onHover={setHovered}
    />
  );
}
