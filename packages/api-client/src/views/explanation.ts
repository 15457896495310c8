import { formatBytes, formatTime, type Explanation } from '@parapet/core';
import { quantity, type Cell } from './cell';

const ISO_TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d/;
const decimal = new Intl.NumberFormat('en', { maximumFractionDigits: 2 });

export function figureText(value: number, unit?: string): string {
  if (unit === 'bytes') return formatBytes(value);
  if (unit === '%') return `${decimal.format(value)}%`;
  return unit ? `${decimal.format(value)} ${unit}` : decimal.format(value);
}

/** A label comes from a log, so it may look like a time and be none. */
export const isTimeLabel = (x: string): boolean => ISO_TIME.test(x) && !Number.isNaN(Date.parse(x));

export const pointLabel = (x: string): string => (isTimeLabel(x) ? formatTime(x) : x);

export function figureFacts({ figures }: Explanation): Record<string, Cell> {
  return Object.fromEntries(
    figures.map(({ label, value, unit }) => [
      label,
      quantity(value, () => figureText(value, unit)),
    ]),
  );
}

/** What a chart shows, in words. */
export function chartSummary({ xLabel, yLabel, points, threshold }: Explanation['chart']): string {
  const values = points.map(({ y }) => y);
  const show = (value: number): string =>
    yLabel === 'Bytes' ? formatBytes(value) : figureText(value);
  const range = `from ${show(Math.min(...values))} to ${show(Math.max(...values))}`;
  const level = threshold === undefined ? '' : `, against ${show(threshold)}`;
  return `${yLabel} by ${xLabel.toLowerCase()}: ${range}${level}`;
}
