import type { ReactElement, ReactNode } from 'react';
import styles from './layout.module.css';

interface Children {
  children: ReactNode;
}

/** One above another. */
export function Stack({ children }: Children): ReactElement {
  return <div className={styles.stack}>{children}</div>;
}

/** Side by side, wrapping when there is no room. */
export function Row({ children }: Children): ReactElement {
  return <div className={styles.row}>{children}</div>;
}

/** Two equal columns, or one on a phone. */
export function Pair({ children }: Children): ReactElement {
  return <div className={styles.pair}>{children}</div>;
}

/** A wide column beside a narrow one. */
export function Split({ children }: Children): ReactElement {
  return <div className={styles.split}>{children}</div>;
}

export function Muted({ children }: Children): ReactElement {
  return <span className={styles.muted}>{children}</span>;
}

export function Sections({ children }: Children): ReactElement {
  return <div className={styles.sections}>{children}</div>;
}

/** A titled part of a page or a panel. */
export function Section(props: Children & { title: string; aside?: ReactNode }): ReactElement {
  return (
    <section className={styles.section}>
      <header>
        <h2>{props.title}</h2>
        {props.aside}
      </header>
      {props.children}
    </section>
  );
}

/** A bordered surface. Its content runs to the edges unless it is `padded`. */
export function Card(
  props: Children & { title?: string; aside?: ReactNode; padded?: boolean },
): ReactElement {
  const { title, aside, padded, children } = props;
  return (
    <section className={styles.card}>
      {title && (
        <header>
          <h2>{title}</h2>
          {aside}
        </header>
      )}
      {padded ? <div className={styles.padded}>{children}</div> : children}
    </section>
  );
}
