import type { Tone } from '@parapet/api-client';
import type { LucideIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import styles from './emblem.module.css';

/** A large icon that tells at a glance what a card is for, or how it ended. */
export function Emblem({ icon: Icon, tone }: { icon: LucideIcon; tone?: Tone }): ReactElement {
  return (
    <span className={styles.emblem} data-tone={tone}>
      <Icon />
    </span>
  );
}
