import type { Tone } from '@parapet/api-client';
import { NO_VALUE } from '@parapet/core';
import { ArrowUpRight } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { Muted } from './layout';
import styles from './stat.module.css';

export function Stats({ children }: { children: ReactNode }): ReactElement {
  return (
    <div className={styles.frame}>
      <div className={styles.stats}>{children}</div>
    </div>
  );
}

interface StatProps {
  label: string;
  value: string;
  /** What the figure counts, or why there is none. */
  note: ReactNode;
  /** Colours the note. */
  tone?: Tone;
  /** Where the rows behind the figure are. */
  to?: string;
}

export function Stat({ label, value, note, tone, to }: StatProps): ReactElement {
  const content = (
    <>
      <span className={styles.label}>
        {label}
        {to && <ArrowUpRight />}
      </span>
      <span className={styles.value}>{value === NO_VALUE ? <Muted>{value}</Muted> : value}</span>
      <span className={styles.note} data-tone={tone}>
        {note}
      </span>
    </>
  );
  return to ? (
    <Link to={to} className={styles.stat}>
      {content}
    </Link>
  ) : (
    <div className={styles.stat}>{content}</div>
  );
}
