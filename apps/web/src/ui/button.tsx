import { ChevronRight, type LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactElement } from 'react';
import { Link } from 'react-router-dom';
import styles from './button.module.css';

interface Look {
  variant?: 'primary' | 'plain' | 'quiet' | 'danger';
  small?: boolean;
  icon?: LucideIcon;
}

export type ButtonProps = Look & ComponentProps<'button'>;

export function Button(props: ButtonProps): ReactElement {
  const { variant = 'plain', small, icon: Icon, children, ...rest } = props;
  return (
    <button
      type="button"
      className={styles.button}
      data-variant={variant}
      data-small={small}
      {...rest}
    >
      {Icon && <Icon />}
      {children}
    </button>
  );
}

export function IconButton(props: ButtonProps & { icon: LucideIcon; label: string }): ReactElement {
  const { label, ...rest } = props;
  return <Button variant="quiet" data-square aria-label={label} title={label} {...rest} />;
}

export function LinkButton(props: Look & ComponentProps<typeof Link>): ReactElement {
  const { variant = 'plain', small, icon: Icon, children, ...rest } = props;
  return (
    <Link className={styles.button} data-variant={variant} data-small={small} {...rest}>
      {Icon && <Icon />}
      {children}
    </Link>
  );
}

/** Leads from a card's few rows to the whole list. */
export function ViewAll({ to, what }: { to: string; what: string }): ReactElement {
  return (
    <LinkButton small variant="quiet" to={to} aria-label={`View All ${what}`}>
      View All
      <ChevronRight />
    </LinkButton>
  );
}
