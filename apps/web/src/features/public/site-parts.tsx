import { mailtoLink } from '@parapet/core';
import { ArrowLeft, CircleCheck, type LucideIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Link } from 'react-router-dom';
import styles from './site-parts.module.css';

interface Children {
  children: ReactNode;
}

export function BackToHome(): ReactElement {
  return (
    <Link to="/" className={styles.back}>
      <ArrowLeft />
      Back to Home
    </Link>
  );
}

export function Intro({ title, children }: Children & { title: string }): ReactElement {
  return (
    <header className={styles.intro}>
      <BackToHome />
      <h1>{title}</h1>
      <p>{children}</p>
    </header>
  );
}

/** Cards in a row. With none, it takes no room. */
export function Tiles({ children }: Children): ReactElement {
  return <div className={styles.tiles}>{children}</div>;
}

/** A form, with cards beside it. */
export function Beside({ aside, children }: Children & { aside: ReactNode }): ReactElement {
  return (
    <div className={styles.beside}>
      {children}
      <div className={styles.aside}>{aside}</div>
    </div>
  );
}

export function Tile(props: Children & { title: string; icon: LucideIcon }): ReactElement {
  const { title, icon: Icon, children } = props;
  return (
    <section className={styles.tile}>
      <h2>
        <Icon />
        {title}
      </h2>
      {children}
    </section>
  );
}

export function FormCard({ title, children }: Children & { title: string }): ReactElement {
  return (
    <section className={styles.formCard}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

export function Confirmation(props: Children & { heading: ReactNode }): ReactElement {
  return (
    <div role="status" className={styles.confirmation}>
      <CircleCheck />
      {props.heading}
      {props.children}
    </div>
  );
}

export function EmailLink({ email }: { email: string }): ReactElement {
  return (
    <p>
      <a href={mailtoLink(email)}>{email}</a>
    </p>
  );
}
