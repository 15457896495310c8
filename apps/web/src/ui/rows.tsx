import type { ReactElement, ReactNode } from 'react';
import styles from './rows.module.css';

/** A short list inside a card, for what needs no columns. */
export function Rows({ children }: { children: ReactNode }): ReactElement {
  return <ul className={styles.rows}>{children}</ul>;
}

interface RowItemProps {
  before?: ReactNode;
  title: ReactNode;
  detail?: ReactNode;
  after?: ReactNode;
  /** Makes the whole row a button. */
  onOpen?: () => void;
}

export function RowItem({ before, title, detail, after, onOpen }: RowItemProps): ReactElement {
  return (
    <li>
      {before}
      <div className={styles.text}>
        {onOpen ? (
          <button type="button" className={styles.open} onClick={onOpen}>
            {title}
          </button>
        ) : (
          <div>{title}</div>
        )}
        {detail && <div className={styles.detail}>{detail}</div>}
      </div>
      {after && <div className={styles.after}>{after}</div>}
    </li>
  );
}
