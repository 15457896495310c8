import { Progress as Radix } from 'radix-ui';
import type { ReactElement } from 'react';
import styles from './progress.module.css';

/** Anything but a number from 0 to 100 is shown as indeterminate. */
export function Progress({
  label,
  percent,
}: {
  label: string;
  percent: number | null;
}): ReactElement {
  const value = percent !== null && percent >= 0 && percent <= 100 ? Math.round(percent) : null;
  return (
    <Radix.Root aria-label={label} value={value} className={styles.track}>
      <Radix.Indicator className={styles.bar} style={{ width: `${value ?? 30}%` }} />
    </Radix.Root>
  );
}
