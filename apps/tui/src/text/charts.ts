import { periodBadge, type Tone } from '@parapet/api-client';
import {
  DAY,
  formatDuration,
  formatTime,
  HOUR,
  type LatencyPoint,
  type Website,
  type WebsiteHistory,
} from '@parapet/core';
import { faint, fit, gap, span, spread, type Line, type Span } from './line';

// Each has a shape of its own, so that they can be told apart without colour.
const UP = span('▄', { tone: 'good' });
const PARTLY_DOWN = span('!', { tone: 'medium', bold: true });
const DOWN = span('✗', { tone: 'critical', bold: true });
const UNKNOWN = faint('·');

const BEATS = { ok: UP, warning: PARTLY_DOWN, critical: DOWN, unknown: UNKNOWN };
const PERIODS: Partial<Record<Tone, Span>> = { good: UP, medium: PARTLY_DOWN, critical: DOWN };
const LEGEND = Object.entries({
  up: UP,
  'partly down': PARTLY_DOWN,
  down: DOWN,
  unknown: UNKNOWN,
}).flatMap(([word, mark]) => [mark, faint(` ${word}  `)]);

const EIGHTHS = ' ▁▂▃▄▅▆▇█';
const CHART_HEIGHT = 4;
const LABEL_WIDTH = 9;
const STEP_LENGTHS = { check: 0, hour: HOUR, day: DAY };

/** The latest checks, the newest at the right. */
export function heartbeat({ recentChecks }: Pick<Website, 'recentChecks'>, length: number): Line {
  const beats = recentChecks.slice(-length).map(({ status }) => BEATS[status]);
  return [gap(length - beats.length), ...beats];
}

/** What falls in each of `width` columns. Something long fills several. */
function inColumns<Item extends { from: string }>(
  { from, to }: WebsiteHistory,
  width: number,
  items: readonly Item[],
  lengthOf: (item: Item) => number,
): Item[][] {
  const start = Date.parse(from);
  const columnAt = (time: number): number =>
    Math.max(Math.floor(((time - start) / (Date.parse(to) - start)) * width), 0);
  const columns = Array.from({ length: width }, (): Item[] => []);
  for (const item of items) {
    const first = Math.min(columnAt(Date.parse(item.from)), width - 1);
    const end = Math.max(columnAt(Date.parse(item.from) + lengthOf(item)), first + 1);
    for (const column of columns.slice(first, end)) column.push(item);
  }
  return columns;
}

/** Weighted by checks. Null when no point has the value. */
export function meanOf(
  points: readonly LatencyPoint[],
  valueOf: (point: LatencyPoint) => number | null | undefined,
): number | null {
  let [sum, checks] = [0, 0];
  for (const point of points) {
    const value = valueOf(point);
    if (value === null || value === undefined) continue;
    sum += value * point.checks;
    checks += point.checks;
  }
  return checks > 0 ? sum / checks : null;
}

const labelled = (label: string, line: Line): Line => [
  ...fit([faint(`${label} │`)], LABEL_WIDTH, 'right'),
  ...line,
];

function latencyBars(history: WebsiteHistory, width: number): Line[] {
  const means = inColumns(history, width, history.latency, () => STEP_LENGTHS[history.step]).map(
    (points) => meanOf(points, ({ mean }) => mean),
  );
  if (means.every((mean) => mean === null)) return [];
  const top = Math.max(1, ...means.map((mean) => mean ?? 0));
  // The quickest answer still shows, so that only no answer leaves a gap.
  const heights = means.map((mean) =>
    mean === null ? 0 : Math.max(Math.round((mean / top) * CHART_HEIGHT * 8), 1),
  );
  return Array.from({ length: CHART_HEIGHT }, (_, row) => {
    const below = (CHART_HEIGHT - 1 - row) * 8;
    const bars = heights.map((height) => EIGHTHS[Math.min(Math.max(height - below, 0), 8)]);
    const label = row === 0 ? formatDuration(top) : below === 0 ? '0' : '';
    return labelled(label, [span(bars.join(''), { tone: 'accent' })]);
  });
}

function timelineStrip(history: WebsiteHistory, width: number): Line {
  const lengthOf = ({ from, to }: { from: string; to: string }): number =>
    Date.parse(to) - Date.parse(from);
  return inColumns(history, width, history.timeline, lengthOf).map((periods) => {
    const total = (part: 'upMs' | 'downMs'): number =>
      periods.reduce((sum, period) => sum + period[part], 0);
    return PERIODS[periodBadge({ upMs: total('upMs'), downMs: total('downMs') }).tone] ?? UNKNOWN;
  });
}

/** The mean response time over the timeline, on one axis. */
export function historyChart(history: WebsiteHistory, fullWidth: number): Line[] {
  const width = Math.max(fullWidth - LABEL_WIDTH, 1);
  const since = formatTime(history.from).slice(0, -':00'.length);
  return [
    ...latencyBars(history, width),
    labelled('State', timelineStrip(history, width)),
    [gap(LABEL_WIDTH), ...spread([faint(since), gap(3), ...LEGEND], [faint('now')], width)],
  ];
}
