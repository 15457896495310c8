import { DAY, HOUR, MINUTE, SECOND, type LatencyPoint, type WebsiteHistory } from '@parapet/core';

const STEP_LENGTHS = { check: 0, hour: HOUR, day: DAY };

export interface Plotted {
  at: number;
  /** Null breaks the line. */
  point: LatencyPoint | null;
}

/** The points in time, with a break wherever a check was due and none was made. */
export function withGaps(
  latency: readonly LatencyPoint[],
  step: WebsiteHistory['step'],
  checkInterval: number,
): Plotted[] {
  const longestPause = 1.5 * Math.max(STEP_LENGTHS[step], checkInterval * SECOND) + MINUTE;
  return latency.flatMap((point, index) => {
    const at = Date.parse(point.from);
    const before = Date.parse(latency[index - 1]?.from ?? point.from);
    const gap = at - before > longestPause ? [{ at: (before + at) / 2, point: null }] : [];
    return [...gap, { at, point }];
  });
}

/** Over the answered checks, so that a point weighs as much as it has of those. Null if none has it. */
export function meanOf(
  points: readonly LatencyPoint[],
  valueOf: (point: LatencyPoint) => number | null | undefined,
): number | null {
  let [sum, weights] = [0, 0];
  for (const point of points) {
    const value = valueOf(point);
    if (value === null || value === undefined) continue;
    const weight = Math.max(point.checks - point.failures, 1);
    sum += value * weight;
    weights += weight;
  }
  return weights > 0 ? sum / weights : null;
}
