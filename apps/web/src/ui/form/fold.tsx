import { ChevronRight } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import styles from './fold.module.css';

/** Fields that most people leave alone. They are sent though folded, and unfold on an error. */
export function Fold(props: { title: string; holds: string; children: ReactNode }): ReactElement {
  return (
    <details className={styles.fold}>
      <summary>
        <ChevronRight />
        <strong>{props.title}</strong>
        <span>{props.holds}</span>
      </summary>
      <div>{props.children}</div>
    </details>
  );
}
