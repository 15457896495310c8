import { useEffect, useRef, type ReactElement } from 'react';
import Plot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import styles from './chart.module.css';

export interface Drawing {
  options: Omit<Plot.Options, 'width' | 'height'>;
  data: Plot.AlignedData;
}

const clock = new Intl.DateTimeFormat('en-GB', { timeStyle: 'short' });
const exactClock = new Intl.DateTimeFormat('en-GB', { timeStyle: 'medium' });
const calendar = new Intl.DateTimeFormat('en-GB', { day: 'numeric', month: 'short' });
const DAY_SECONDS = 86_400;
const WHOLE_STEPS = Array.from({ length: 12 }, (_, power) =>
  [1, 2, 5].map((step) => step * 10 ** power),
).flat();

/** `step` is the seconds between two labels. */
function timeLabel(seconds: number, step: number): string {
  const at = new Date(seconds * 1000);
  if (step < 60) return at.getMilliseconds() === 0 ? exactClock.format(at) : '';
  if (at.getHours() !== 0 || at.getMinutes() !== 0) return clock.format(at);
  const isNewYear = at.getMonth() === 0 && at.getDate() === 1;
  return isNewYear && step > DAY_SECONDS ? String(at.getFullYear()) : calendar.format(at);
}

/** A canvas cannot read a token by itself. */
export const token = (name: string): string =>
  getComputedStyle(document.documentElement).getPropertyValue(name).trim();

/** Time along the bottom, and whole numbers up a side of `labelWidth` pixels. */
export function timePlotOptions(
  formatValue: (value: number) => string,
  labelWidth: number,
): Omit<Drawing['options'], 'series'> {
  const axis = {
    stroke: token('--text-muted'),
    font: `11px ${token('--font-sans')}`,
    ticks: { show: false },
  };
  return {
    padding: [8, 18, 0, 0],
    legend: { show: false },
    cursor: { y: false, points: { show: false }, drag: { x: false } },
    axes: [
      {
        ...axis,
        size: 26,
        space: 70,
        grid: { show: false },
        values: (_plot, at, _axis, _space, step) => at.map((seconds) => timeLabel(seconds, step)),
      },
      {
        ...axis,
        size: labelWidth,
        space: 40,
        incrs: WHOLE_STEPS,
        grid: { stroke: token('--line'), width: 1 },
        values: (_plot, values) => values.map(formatValue),
      },
    ],
  };
}

interface ChartProps {
  /** What the chart shows, for those who cannot see it. */
  summary: string;
  /** Drawn again whenever its identity changes. */
  drawing: Drawing;
  /** `colour` is the name of a token. */
  legend: readonly { label: string; colour: string; value: string }[];
  /** What the legend's values are of. */
  moment?: string;
  onHover: (index: number | null) => void;
}

export function Chart({ summary, drawing, legend, moment, onHover }: ChartProps): ReactElement {
  const holder = useRef<HTMLDivElement>(null);

  useEffect(() => {
    const element = holder.current;
    if (!element) return undefined;
    const size = (): { width: number; height: number } => ({
      width: element.clientWidth,
      height: element.clientHeight,
    });
    const hooks = { setCursor: [({ cursor }: Plot) => onHover(cursor.idx ?? null)] };
    const plot = new Plot({ ...drawing.options, hooks, ...size() }, drawing.data, element);
    const resizes = new ResizeObserver(() => plot.setSize(size()));
    resizes.observe(element);
    return () => {
      resizes.disconnect();
      plot.destroy();
    };
  }, [drawing, onHover]);

  return (
    <figure className={styles.chart}>
      <figcaption>
        {legend.map(({ label, colour, value }) => (
          <span key={label}>
            <i style={{ background: `var(${colour})` }} />
            {label} <strong>{value}</strong>
          </span>
        ))}
        {moment && <time>{moment}</time>}
      </figcaption>
      <div ref={holder} role="img" aria-label={summary} className={styles.plot} />
    </figure>
  );
}
