import type { ReactElement } from 'react';
import { Section } from '../../../ui/layout';
import styles from '../rules.module.css';

export function YaraNotes(): ReactElement {
  return (
    <Section title="How it is used">
      <ul className={styles.lines}>
        <li>
          Once it is on, it scans samples, the attachments of cases, the files inside those, and
          memory dumps.
        </li>
        <li>
          A match makes a file malicious, unless <code>severity</code> under <code>meta</code> is
          medium (suspicious), low or info (only noted).
        </li>
        <li>
          To try it first, save it as a file and run{' '}
          <code>parapet scan FOLDER --rules draft.yar</code>.
        </li>
      </ul>
    </Section>
  );
}
