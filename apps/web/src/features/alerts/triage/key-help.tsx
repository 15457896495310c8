import { TRIAGE_COMMANDS } from '@parapet/api-client';
import { Fragment, type ReactElement } from 'react';
import { Dialog } from '../../../ui/modal';
import styles from '../alerts.module.css';

const KEYS = [
  { key: 'j k', label: 'Next and previous row' },
  { key: 'Enter', label: 'Open' },
  { key: 'x', label: 'Mark' },
  { key: '*', label: 'Mark all that match' },
  { key: 'u', label: 'Unmark all' },
  { key: '/', label: 'Filter' },
  { key: 'M', label: 'Only mine, or all' },
  { key: '=', label: 'Group by the next field' },
  ...Object.values(TRIAGE_COMMANDS),
  { key: 't f b', label: 'After c: true, false, benign' },
];

export function KeyHelp({ onClose }: { onClose: () => void }): ReactElement {
  return (
    <Dialog
      title="Keys"
      description="They act on the marked alerts, or else on the row in focus."
      onClose={onClose}
    >
      <dl className={styles.keys}>
        {KEYS.map(({ key, label }) => (
          <Fragment key={key}>
            <dt>
              {key.split(' ').map((one) => (
                <kbd key={one}>{one}</kbd>
              ))}
            </dt>
            <dd>{label}</dd>
          </Fragment>
        ))}
      </dl>
    </Dialog>
  );
}
