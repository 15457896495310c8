import type { ComponentProps, ReactElement, ReactNode } from 'react';
import styles from './chip.module.css';

export function Chips({ children }: { children: ReactNode }): ReactElement {
  return <div className={styles.chips}>{children}</div>;
}

/** A small value to press, such as a tag. `aria-pressed` shows it as chosen. */
export function Chip(props: ComponentProps<'button'>): ReactElement {
  return <button type="button" className={styles.chip} {...props} />;
}
