import type { ReactElement, ReactNode } from 'react';
import { Row } from './layout';
import styles from './page.module.css';

interface PageProps {
  title: string;
  description: ReactNode;
  badge?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function DocumentTitle({ title }: { title: string }): ReactElement {
  return <title>{`${title} · Parapet`}</title>;
}

export function Page({ title, description, badge, actions, children }: PageProps): ReactElement {
  return (
    <div className={styles.page}>
      <DocumentTitle title={title} />
      <header className={styles.header}>
        <div>
          <Row>
            <h1>{title}</h1>
            {badge}
          </Row>
          <p>{description}</p>
        </div>
        {actions && <Row>{actions}</Row>}
      </header>
      {children}
    </div>
  );
}
