import { ArrowUpRight, Crosshair, LayoutDashboard } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { LinkButton } from '../../ui/button';
import { HOME_PATH } from '../session/return-path';
import styles from './overview.module.css';
import { INTEGRATIONS, type Feature } from './platform-tour';

export function Hero(): ReactElement {
  return (
    <header className={styles.hero}>
      <h1>
        Every signal, <span>one command center</span>
      </h1>
      <p>
        Parapet watches your websites, reads your logs and threat intelligence, and turns them into
        alerts that carry their evidence.
      </p>
      <div>
        <LinkButton variant="primary" icon={LayoutDashboard} to={HOME_PATH}>
          Open the Dashboard
        </LinkButton>
        <LinkButton icon={Crosshair} to="/threat-hunting">
          Start a Hunt
        </LinkButton>
      </div>
    </header>
  );
}

export function Chapter(props: { title: string; text: string; children: ReactNode }): ReactElement {
  return (
    <section className={styles.chapter}>
      <h2>{props.title}</h2>
      <p>{props.text}</p>
      {props.children}
    </section>
  );
}

export function Features({ features }: { features: Feature[] }): ReactElement {
  return (
    <div className={styles.features}>
      {features.map(({ title, text, icon: Icon, to, tags }) => (
        <Link key={title} to={to}>
          <Icon className={styles.icon} />
          <ArrowUpRight className={styles.arrow} />
          <h3>{title}</h3>
          <p>{text}</p>
          {tags && (
            <ul>
              {tags.map((tag) => (
                <li key={tag}>{tag}</li>
              ))}
            </ul>
          )}
        </Link>
      ))}
    </div>
  );
}

export function Integrations(): ReactElement {
  return (
    <div className={styles.integrations}>
      {INTEGRATIONS.map(({ name, text, to }) => (
        <Link key={name} to={to}>
          <strong>{name}</strong> {text}
        </Link>
      ))}
    </div>
  );
}
