import type { Tone } from '@parapet/api-client';
import { formatTime, messageOf } from '@parapet/core';
import type { UseQueryResult } from '@tanstack/react-query';
import { Inbox, RefreshCw, TriangleAlert, type LucideIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Button } from './button';
import { Copyable } from './copy';
import { Notice } from './notice';
import styles from './states.module.css';

export function Loading(): ReactElement {
  return (
    <div role="status" aria-label="Loading" className={styles.loading}>
      <span />
      <span />
      <span />
    </div>
  );
}

interface EmptyProps {
  title: string;
  /** What would fill it. */
  hint: string;
  icon?: LucideIcon;
  tone?: Tone;
  action?: ReactNode;
  command?: string;
}

export function Empty(props: EmptyProps): ReactElement {
  const { title, hint, icon: Icon = Inbox, tone = 'neutral', action, command } = props;
  return (
    <div className={styles.state} data-state="empty" data-tone={tone}>
      <span className={styles.icon}>
        <Icon />
      </span>
      <strong>{title}</strong>
      <p>{hint}</p>
      {(action || command) && (
        <div className={styles.ways}>
          {action}
          {command && <Copyable text={command} label="command" />}
        </div>
      )}
    </div>
  );
}

export function Failed({ error, onRetry }: { error: unknown; onRetry: () => void }): ReactElement {
  return (
    <div role="alert" className={styles.state} data-state="failed" data-tone="critical">
      <span className={styles.icon}>
        <TriangleAlert />
      </span>
      <strong>Could not load</strong>
      <p>{messageOf(error)}</p>
      <div className={styles.ways}>
        <Button icon={RefreshCw} onClick={onRetry}>
          Retry
        </Button>
      </div>
    </div>
  );
}

/**
 * Keeps loading, failed and stale apart for any query, so that its child deals only with data.
 * Stale is data that did load, and whose latest refresh failed.
 */
export function Loaded<Data>(props: {
  query: UseQueryResult<Data>;
  children: (data: Data) => ReactNode;
}): ReactElement {
  const { data, error, dataUpdatedAt, refetch } = props.query;
  const retry = (): void => void refetch();
  if (data === undefined) return error ? <Failed error={error} onRetry={retry} /> : <Loading />;
  return (
    <>
      {error && (
        <Notice
          banner
          tone="medium"
          action={
            <Button small onClick={retry}>
              Retry
            </Button>
          }
        >
          <strong>Stale since {formatTime(new Date(dataUpdatedAt).toISOString())}.</strong>{' '}
          {error.message}
        </Notice>
      )}
      {props.children(data)}
    </>
  );
}
