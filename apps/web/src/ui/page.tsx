import type { ReactElement, ReactNode } from 'react';
import { Row } from './layout';
import styles from './page.module.css';

interface PageProps {
  title: string;
  description: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function DocumentTitle({ title }: { title: string }): ReactElement {
  return <title>{`${title} · Parapet`}</title>;
}

export function Page({ title, description, actions, children }: PageProps): ReactElement {
  return (
    <div className={styles.page}>
      <DocumentTitle title={title} />
      <header className={styles.header}>
        <div>
          <h1>{title}</h1>
          <p>{description}</p>
        </div>
        {actions && <Row>{actions}</Row>}
      </header>
      {children}
    </div>
  );
}
