import type { Badge as BadgeValue } from '@parapet/api-client';
import type { ReactElement } from 'react';
import styles from './badge.module.css';

/** A label in capitals is a filled tag. Any other is quieter: a dot beside its word. */
export function Badge({ label, tone }: BadgeValue): ReactElement {
  const shape = label === label.toUpperCase() ? styles.tag : styles.status;
  return (
    <span className={shape} data-tone={tone}>
      {label}
    </span>
  );
}
