import { DAY } from '../format/time';

export const UPTIME_WINDOW = DAY;

/** A stretch of observed time, in epoch milliseconds. Time outside every span is unknown. */
export interface UptimeSpan {
  from: number;
  to: number;
  up: boolean;
}

export interface UptimeTotals {
  upMs: number;
  downMs: number;
}

function within(spans: readonly UptimeSpan[], start: number, end: number): UptimeSpan[] {
  return spans
    .map(({ from, to, up }) => ({ from: Math.max(from, start), to: Math.min(to, end), up }))
    .filter(({ from, to }) => from < to);
}

/**
 * Adds a check's verdict. The previous verdict holds until this one if the site was watched
 * throughout; otherwise the time between them is unknown. A clock that was set back overwrites.
 */
export function observe(
  history: readonly UptimeSpan[],
  { at, up, watched }: { at: number; up: boolean; watched: boolean },
): UptimeSpan[] {
  const spans = within(history, Number.NEGATIVE_INFINITY, at);
  const last = spans.at(-1);
  if (last && watched) last.to = at;
  if (last?.to === at && last.up === up) last.to = at + 1;
  else spans.push({ from: at, to: at + 1, up });
  return within(spans, at - UPTIME_WINDOW, at + 1);
}

export function uptimeTotals(spans: readonly UptimeSpan[]): UptimeTotals {
  const totals = { upMs: 0, downMs: 0 };
  for (const { from, to, up } of spans) totals[up ? 'upMs' : 'downMs'] += to - from;
  return totals;
}

/** Null when nothing was observed. */
export function uptimePercent({ upMs, downMs }: UptimeTotals): number | null {
  return upMs + downMs > 0 ? (100 * upMs) / (upMs + downMs) : null;
}
