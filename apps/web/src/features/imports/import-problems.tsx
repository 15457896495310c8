import type { Import } from '@parapet/core';
import type { ReactElement } from 'react';
import styles from './imports.module.css';

/** Why an import failed, and whatever it could not read. */
export function ImportProblems({
  error,
  warnings = [],
}: Partial<Pick<Import, 'error' | 'warnings'>>): ReactElement | null {
  if (!error && warnings.length === 0) return null;
  return (
    <ul className={styles.problems}>
      {error && <li data-tone="critical">{error}</li>}
      {warnings.map((warning) => (
        <li key={warning} data-tone="medium">
          {warning}
        </li>
      ))}
    </ul>
  );
}
