import { z } from 'zod';
import { DAY } from '../format/time';
import { uptimePercent, type UptimeTotals } from './uptime-percent';

export const UPTIME_WINDOWS = ['24h', '7d', '30d', '90d'] as const;
export type UptimeWindow = (typeof UPTIME_WINDOWS)[number];

export const WINDOW_LENGTHS: Record<UptimeWindow, number> = {
  '24h': DAY,
  '7d': 7 * DAY,
  '30d': 30 * DAY,
  '90d': 90 * DAY,
};

export function byWindow<T>(valueOf: (window: UptimeWindow) => T): Record<UptimeWindow, T> {
  const entries = UPTIME_WINDOWS.map((window) => [window, valueOf(window)]);
  return Object.fromEntries(entries) as Record<UptimeWindow, T>;
}

export const uptimeSchema = z
  .object({
    percent: z.number().nullable().describe('Of the observed time; null when there is none'),
    coverage: z.number().describe('Percent of the window that was observed'),
    downMs: z.number(),
    belowThreshold: z.boolean(),
    budgetMs: z.number().describe('The downtime that the threshold allows in the whole window'),
    budgetLeftMs: z.number().nullable().describe('Negative when overspent; null when unobserved'),
  })
  .meta({ id: 'Uptime' });
export type Uptime = z.infer<typeof uptimeSchema>;

export function uptimeOf(totals: UptimeTotals, window: UptimeWindow, threshold: number): Uptime {
  const { upMs, downMs } = totals;
  const length = WINDOW_LENGTHS[window];
  const percent = uptimePercent(totals);
  const budgetMs = Math.round((length * (100 - threshold)) / 100);
  return {
    percent,
    coverage: Math.min((100 * (upMs + downMs)) / length, 100),
    downMs,
    belowThreshold: percent !== null && percent < threshold,
    budgetMs,
    budgetLeftMs: percent === null ? null : budgetMs - downMs,
  };
}
