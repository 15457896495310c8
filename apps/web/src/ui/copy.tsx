import { Copy } from 'lucide-react';
import type { ReactElement } from 'react';
import { IconButton } from './button';
import styles from './copy.module.css';
import { toast, toastFailure } from './toast';

export function copy(text: string): void {
  const written = window.isSecureContext
    ? navigator.clipboard.writeText(text)
    : Promise.reject(new Error('Browsers allow it only over HTTPS. Select the text instead.'));
  written.then(
    () => toast({ title: 'Copied' }),
    (error: unknown) => toastFailure('Could not copy', error),
  );
}

/** A command, a link or a secret, with a button that copies it. */
export function Copyable({ text, label }: { text: string; label: string }): ReactElement {
  return (
    <div className={styles.copyable}>
      <code>{text}</code>
      <IconButton small icon={Copy} label={`Copy ${label}`} onClick={() => copy(text)} />
    </div>
  );
}
