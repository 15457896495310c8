import {
  DAY,
  HOUR,
  WINDOW_LENGTHS,
  type Timeline,
  type UptimeTotals,
  type UptimeWindow,
  type WebsiteState,
} from '@parapet/core';
import type { WebsiteRow } from '../website.entity';

/** A stretch of observed time, in epoch milliseconds. Time outside every span is unknown. */
export interface Span {
  from: number;
  to: number;
  up: boolean;
}

/** How far a site's time has been judged. */
export type Watch = Pick<WebsiteRow, 'spanUp' | 'spanFrom' | 'spanTo' | 'doubtSince'>;

export const NOT_WATCHED: Watch = { spanUp: null, spanFrom: 0, spanTo: 0, doubtSince: null };

/**
 * History that lies further ahead of the clock than this is kept, and left out of the figures: the
 * likelier fault is a machine that has started without knowing the date.
 */
export const MAX_CLOCK_CORRECTION = DAY;

export function openSpan({ spanUp: up, spanFrom: from, spanTo: to }: Watch): Span | null {
  return up === null ? null : { from, to, up };
}

export interface Observation {
  at: number;
  state: WebsiteState;
  /** How long the previous result holds: until `at` if the site was watched throughout. */
  heldUntil: number | null;
}

/**
 * Adds a check. Failures that are still being retried leave their time undecided: it becomes
 * downtime if the outage is confirmed, and uptime if the site answers first.
 */
export function observe(
  before: Watch,
  { at, state, heldUntil }: Observation,
): { watch: Watch; ended: Span | null } {
  let span = openSpan(before);
  if (span && span.to > at + MAX_CLOCK_CORRECTION)
    return { ...observe(NOT_WATCHED, { at, state, heldUntil: null }), ended: span };
  if (span && heldUntil !== null && before.doubtSince === null)
    span.to = Math.max(span.to, heldUntil);
  // The clock was set back.
  if (span && span.to > at + 1) span = span.from < at ? { ...span, to: at } : null;

  const unbroken = heldUntil === at;
  const since = (unbroken ? before.doubtSince : null) ?? at;
  const watching = ({ up, from, to }: Span): Watch => ({
    spanUp: up,
    spanFrom: from,
    spanTo: to,
    doubtSince: null,
  });
  if (state === 'retrying') {
    return span && unbroken
      ? { watch: { ...watching(span), doubtSince: since }, ended: null }
      : { watch: { ...NOT_WATCHED, doubtSince: since }, ended: span };
  }
  if (state !== 'up' && state !== 'down') return { watch: NOT_WATCHED, ended: span };

  const up = state === 'up';
  const goesOn = span && unbroken && span.up === up;
  const from = goesOn && span ? span.from : since;
  // At least a millisecond, so that the first check already gives a figure.
  return { watch: watching({ up, from, to: Math.max(at, from + 1) }), ended: goesOn ? null : span };
}

export function addSpan(totals: UptimeTotals, span: Span, from: number, to = Infinity): void {
  totals[span.up ? 'upMs' : 'downMs'] += Math.max(
    Math.min(span.to, to) - Math.max(span.from, from),
    0,
  );
}

const SLOT_LENGTHS: Record<UptimeWindow, number> = {
  '24h': HOUR,
  '7d': 6 * HOUR,
  '30d': DAY,
  '90d': DAY,
};

/** The start of the window's first slot. Its last slot holds `now`. */
export function timelineStart(window: UptimeWindow, now: number): number {
  const slot = SLOT_LENGTHS[window];
  return now - (now % slot) + slot - WINDOW_LENGTHS[window];
}

export function timelineOf(spans: readonly Span[], window: UptimeWindow, now: number): Timeline {
  const [start, length] = [timelineStart(window, now), SLOT_LENGTHS[window]];
  return Array.from({ length: WINDOW_LENGTHS[window] / length }, (_, index) => {
    const from = start + index * length;
    const to = Math.min(from + length, now + 1);
    const totals = { upMs: 0, downMs: 0 };
    for (const span of spans) addSpan(totals, span, from, to);
    return { from: new Date(from).toISOString(), to: new Date(to).toISOString(), ...totals };
  });
}
