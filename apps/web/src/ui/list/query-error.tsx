import { ApiError } from '@parapet/api-client';
import type { ReactElement } from 'react';
import { Notice } from '../notice';
import styles from './list.module.css';

/** The server understood the request and refused its query, so trying again would not help. */
export function isQueryError(error: unknown): error is ApiError {
  return error instanceof ApiError && error.status === 400;
}

export function QueryError({ q, error }: { q: string; error: ApiError }): ReactElement {
  const at = error.problem?.position;
  const [wrong = ' '] = q.slice(at);
  return (
    <Notice tone="critical">
      {error.message}
      {at !== undefined && (
        <pre className={styles.query}>
          {q.slice(0, at)}
          <mark>{wrong}</mark>
          {q.slice(at + wrong.length)}
        </pre>
      )}
    </Notice>
  );
}
