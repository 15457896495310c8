import type { Cell } from '@parapet/api-client';
import type { ReactElement } from 'react';
import { CellView } from './cell-view';
import styles from './facts.module.css';

/** Labels beside their values. A fact with no value is left out. */
export function Facts({ facts }: { facts: Record<string, Cell> }): ReactElement {
  return (
    <dl className={styles.facts}>
      {Object.entries(facts)
        .filter(([, cell]) => cell.kind !== 'none')
        .map(([label, cell]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>
              <CellView cell={cell} />
            </dd>
          </div>
        ))}
    </dl>
  );
}
