import type { Cell } from '@parapet/api-client';
import type { ReactElement } from 'react';
import { CellView } from './cell-view';
import styles from './facts.module.css';

/** Labels beside their values, leaving out those with none; or `across`, all in one row. */
export function Facts({
  facts,
  across,
}: {
  facts: Record<string, Cell>;
  across?: boolean;
}): ReactElement {
  return (
    <dl className={across ? styles.across : styles.facts}>
      {Object.entries(facts)
        .filter(([, cell]) => across || cell.kind !== 'none')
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
