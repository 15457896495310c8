import { formatCount, formatTime } from '@parapet/core';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import Plot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import styles from './bar-chart.module.css';

export interface Series {
  label: string;
  /** The name of a colour token, such as `--accent`. */
  colour: string;
  values: readonly number[];
}

interface BarChartProps {
  /** What the chart shows, for those who cannot see it. */
  summary: string;
  /** The start of each bar, evenly spaced. */
  times: readonly string[];
  /** Each is drawn over the one before, so put a part after its whole. */
  series: readonly Series[];
}

const compact = new Intl.NumberFormat('en', { notation: 'compact' });
const clock = new Intl.DateTimeFormat('en-GB', { timeStyle: 'short' });
const calendar = new Intl.DateTimeFormat('en-GB', { day: 'numeric', month: 'short' });
const WHOLE_STEPS = Array.from({ length: 12 }, (_, power) =>
  [1, 2, 5].map((step) => step * 10 ** power),
).flat();

function timeLabel(seconds: number): string {
  const at = new Date(seconds * 1000);
  return (at.getHours() === 0 && at.getMinutes() === 0 ? calendar : clock).format(at);
}

function plotOptions(
  series: readonly Series[],
  onHover: (index: number | null) => void,
): Plot.Options {
  const tokens = getComputedStyle(document.documentElement);
  const token = (name: string): string => tokens.getPropertyValue(name);
  const axis = {
    stroke: token('--text-muted'),
    font: `11px ${token('--font-sans')}`,
    ticks: { show: false },
  };
  return {
    width: 0,
    height: 0,
    padding: [8, 8, 0, 0],
    legend: { show: false },
    cursor: { y: false, points: { show: false }, drag: { x: false } },
    hooks: { setCursor: [(plot) => onHover(plot.cursor.idx ?? null)] },
    scales: {
      x: {
        range(plot, min, max) {
          const halfBar = (max - min) / Math.max(plot.data[0].length - 1, 1) / 2;
          return [min - halfBar, max + halfBar];
        },
      },
      y: { range: (_plot, _min, max) => [0, Math.max(max * 1.05, 1)] },
    },
    axes: [
      {
        ...axis,
        size: 26,
        space: 70,
        grid: { show: false },
        values: (_plot, at) => at.map(timeLabel),
      },
      {
        ...axis,
        size: 40,
        space: 40,
        incrs: WHOLE_STEPS,
        grid: { stroke: token('--line'), width: 1 },
        values: (_plot, counts) => counts.map((count) => compact.format(count)),
      },
    ],
    series: [
      {},
      ...series.map(({ colour }) => ({
        fill: token(colour),
        width: 0,
        points: { show: false },
        paths: Plot.paths.bars?.({ size: [0.62, 28], radius: 0.12 }),
      })),
    ],
  };
}

/** Counts over time. Import it with `lazy`, so that the chart library loads only where it is seen. */
export default function BarChart({ summary, times, series }: BarChartProps): ReactElement {
  const holder = useRef<HTMLDivElement>(null);
  const [hovered, setHovered] = useState<number | null>(null);

  useEffect(() => {
    const element = holder.current;
    if (!element) return undefined;
    const seconds = times.map((time) => Date.parse(time) / 1000);
    const data: Plot.AlignedData = [seconds, ...series.map(({ values }) => [...values])];
    const size = (): { width: number; height: number } => ({
      width: element.clientWidth,
      height: element.clientHeight,
    });
    const plot = new Plot({ ...plotOptions(series, setHovered), ...size() }, data, element);
    const resizes = new ResizeObserver(() => plot.setSize(size()));
    resizes.observe(element);
    return () => {
      resizes.disconnect();
      plot.destroy();
    };
  }, [times, series]);

  const hoveredTime = hovered === null ? undefined : times[hovered];
  const shown = (values: readonly number[]): number =>
    hovered === null ? values.reduce((sum, value) => sum + value, 0) : (values[hovered] ?? 0);
  return (
    <figure className={styles.chart}>
      <figcaption>
        {series.map(({ label, colour, values }) => (
          <span key={label}>
            <i style={{ background: `var(${colour})` }} />
            {label} <strong>{formatCount(shown(values))}</strong>
          </span>
        ))}
        {hoveredTime && <time>{formatTime(hoveredTime)}</time>}
      </figcaption>
      <div ref={holder} role="img" aria-label={summary} className={styles.plot} />
    </figure>
  );
}
