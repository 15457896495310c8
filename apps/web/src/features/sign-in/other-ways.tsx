import { QrCode, RectangleEllipsis } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { LinkButton } from '../../ui/button';
import { leadingTo } from '../session/return-path';
import styles from './sign-in.module.css';

export function OtherWays({ children }: { children: ReactNode }): ReactElement {
  return (
    <div className={styles.otherWays}>
      <span className={styles.or}>or</span>
      {children}
    </div>
  );
}

export function QrCodeLink({ userId, next }: { userId: string; next: string }): ReactElement {
  return (
    <LinkButton
      icon={QrCode}
      to={leadingTo('/polipus-login', next)}
      state={{ userId: userId.trim() }}
    >
      Scan a QR code with your phone
    </LinkButton>
  );
}

export function PassphraseLink({ userId, next }: { userId: string; next: string }): ReactElement {
  return (
    <LinkButton
      icon={RectangleEllipsis}
      to={leadingTo('/login', next)}
      state={{ userId: userId.trim() }}
    >
      Use your passphrase
    </LinkButton>
  );
}
