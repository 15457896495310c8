import { pointLabel } from '@parapet/api-client';
import type { Explanation } from '@parapet/core';
import { faint, span, spread, type Line } from './line';

type Series = Pick<Explanation['chart'], 'points' | 'threshold'>;

const EIGHTHS = '▁▂▃▄▅▆▇█';
const WIDEST_POINT = 3;

/** A row of bars from zero. Where there are more points than columns, a column shows its highest. */
export function sparkline({ points, threshold = 0 }: Series, room: number): Line[] {
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last) return [];
  const top = Math.max(threshold, ...points.map(({ y }) => y));
  const each = Math.min(Math.floor(room / points.length), WIDEST_POINT);
  const width = each > 0 ? each * points.length : room;
  const bars = Array.from({ length: width }, (_, column) => {
    const from = Math.floor((column * points.length) / width);
    const to = Math.max(Math.floor(((column + 1) * points.length) / width), from + 1);
    const own = points.slice(from, to);
    const highest = Math.max(...own.map(({ y }) => y));
    const bar = highest > 0 ? EIGHTHS.charAt(Math.ceil((highest / top) * 8) - 1) : '·';
    return span(bar, { tone: own.some(({ isMarked }) => isMarked) ? 'high' : 'accent' });
  });
  const [start, end] = [pointLabel(first.x), last === first ? '' : pointLabel(last.x)];
  const under = Math.min(Math.max(width, start.length + end.length + 2), room);
  return [bars, spread([faint(start)], [faint(end)], under)];
}
