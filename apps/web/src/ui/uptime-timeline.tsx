import {
  DAY,
  formatDuration,
  formatPercent,
  formatTime,
  uptimePercent,
  type Timeline,
} from '@parapet/core';
import { useState, type KeyboardEvent, type ReactElement } from 'react';
import styles from './uptime-timeline.module.css';

type Slot = Timeline[number];

/** Less than this is the gap around a check, and no news. */
const NOTABLE_UNKNOWN = 0.02;
/** A minute's outage in a day must still be seen. */
const LEAST_DOWN = 0.22;
const LEAST_UP = 0.08;

const utcDay = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeZone: 'UTC' });
const lengthOf = ({ from, to }: Slot): number => Math.max(Date.parse(to) - Date.parse(from), 1);

function describe(slot: Slot): string {
  const percent = uptimePercent(slot);
  if (percent === null) return 'unknown';
  const unknownMs = lengthOf(slot) - slot.upMs - slot.downMs;
  return [
    `${formatPercent(percent)} up`,
    slot.downMs > 0 && `down for ${formatDuration(slot.downMs)}`,
    unknownMs > NOTABLE_UNKNOWN * lengthOf(slot) && `unknown for ${formatDuration(unknownMs)}`,
  ]
    .filter(Boolean)
    .join(', ');
}

function Bar({ slot }: { slot: Slot }): ReactElement {
  const share = (ms: number, least: number): number =>
    ms > 0 ? Math.max(ms / lengthOf(slot), least) : 0;
  return (
    <>
      <i data-tone="good" style={{ height: `${100 * share(slot.upMs, LEAST_UP)}%` }} />
      <i data-tone="critical" style={{ height: `${100 * share(slot.downMs, LEAST_DOWN)}%` }} />
    </>
  );
}

/** A bar for each slot, filled by its time up and down. What stays hatched was not observed. */
export function UptimeTimeline(props: {
  timeline: Timeline;
  /** Whose uptime it is, for those who cannot see it. */
  label?: string;
}): ReactElement | null {
  const { timeline, label = 'Uptime' } = props;
  const [pointed, setPointed] = useState<number | null>(null);
  const [first, last] = [timeline[0], timeline.length - 1];
  if (!first) return null;

  const startOf = ({ from }: Slot): string =>
    lengthOf(first) >= DAY ? utcDay.format(new Date(from)) : formatTime(from).slice(0, -3);
  const at = Math.min(pointed ?? last, last);
  const slot = timeline[at] ?? first;
  const reading = `${startOf(slot)}: ${describe(slot)}`;

  function move(event: KeyboardEvent): void {
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: last }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    setPointed(Math.max(0, Math.min(to, last)));
  }

  return (
    <div className={styles.timeline}>
      <div
        role="slider"
        tabIndex={0}
        aria-label={`${label} over time`}
        aria-valuemin={0}
        aria-valuemax={last}
        aria-valuenow={at}
        aria-valuetext={reading}
        className={styles.bars}
        data-dense={timeline.length > 45}
        onKeyDown={move}
        onFocus={() => setPointed(at)}
        onBlur={() => setPointed(null)}
        onPointerLeave={() => setPointed(null)}
      >
        {timeline.map((one, index) => (
          <span
            key={one.from}
            data-pointed={index === pointed}
            onPointerEnter={() => setPointed(index)}
          >
            <Bar slot={one} />
          </span>
        ))}
      </div>
      <div className={styles.caption} aria-hidden>
        {pointed === null ? (
          <>
            <span>{startOf(first)}</span>
            <span className={styles.legend}>
              <i data-tone="good" /> Up <i data-tone="critical" /> Down <i /> Unknown
            </span>
            <span>Now</span>
          </>
        ) : (
          <strong>{reading}</strong>
        )}
      </div>
    </div>
  );
}
