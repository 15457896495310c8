import { CHALLENGE_LIFETIME, SECOND } from '@parapet/core';
import { Timer } from 'lucide-react';
import type { ReactElement } from 'react';
import styles from './sign-in.module.css';
import { useNow } from './use-now';

/** Only a guide, since this device's clock may be wrong: the server decides when time is up. */
export function Countdown({ expiresAt }: { expiresAt: string }): ReactElement {
  const left = Math.min(Date.parse(expiresAt) - useNow(SECOND), CHALLENGE_LIFETIME);
  const seconds = Math.max(0, Math.round(left / SECOND));
  return (
    <span role="timer" className={styles.countdown}>
      <Timer />
      Expires in {Math.floor(seconds / 60)}:{String(seconds % 60).padStart(2, '0')}
    </span>
  );
}
