import type { ReactElement, ReactNode } from 'react';
import { Logo } from './logo';
import { DocumentTitle } from './page';
import styles from './public-page.module.css';

/** A single card outside the shell, for someone who may not be signed in. */
export function PublicPage(props: {
  title: string;
  description: string;
  emblem?: ReactElement;
  children?: ReactNode;
}): ReactElement {
  return (
    <main className={styles.page}>
      <DocumentTitle title={props.title} />
      <div className={styles.column}>
        <Logo />
        <div className={styles.card}>
          {props.emblem}
          <header>
            <h1>{props.title}</h1>
            <p>{props.description}</p>
          </header>
          {props.children}
        </div>
      </div>
    </main>
  );
}
