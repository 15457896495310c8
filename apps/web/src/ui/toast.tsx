import { messageOf } from '@parapet/core';
import { CircleAlert, Info, X } from 'lucide-react';
import { Toast } from 'radix-ui';
import type { ReactElement } from 'react';
import { IconButton } from './button';
import { needsSignInAgain, SignInAgain } from './sign-in-again';
import { createStore } from './store';
import styles from './toast.module.css';

const DURATION_MS = 5000;
const REMOVE_DELAY_MS = 1_000_000;
const SWIPE_THRESHOLD_PX = 50;

interface Message {
  title: string;
  description?: string;
  destructive?: boolean;
  /** A way forward. A toast that has one waits to be answered. */
  action?: ReactElement;
}

// One at a time: a new toast takes the place of the last.
const current = createStore<(Message & { id: number }) | null>(null);
let shown = 0;
let removal: ReturnType<typeof setTimeout> | undefined;

export function toast(message: Message): void {
  clearTimeout(removal);
  current.set({ ...message, id: ++shown });
}

export function toastFailure(title: string, error: unknown): void {
  const action = needsSignInAgain(error) ? (
    <SignInAgain onClick={() => current.set(null)} />
  ) : undefined;
  toast({ title, description: messageOf(error), destructive: true, action });
}

function removeLater(): void {
  clearTimeout(removal);
  removal = setTimeout(() => current.set(null), REMOVE_DELAY_MS);
}

export function Toaster(): ReactElement {
  const message = current.useValue();
  return (
    <Toast.Provider
      label="Notification"
      duration={DURATION_MS}
      swipeDirection="right"
      swipeThreshold={SWIPE_THRESHOLD_PX}
    >
      {message && (
        <Toast.Root
          key={message.id}
          className={styles.toast}
          data-tone={message.destructive ? 'critical' : 'neutral'}
          duration={message.action && Infinity}
          onOpenChange={removeLater}
        >
          {message.destructive ? <CircleAlert /> : <Info />}
          <div>
            <Toast.Title className={styles.title}>{message.title}</Toast.Title>
            {message.description && <Toast.Description>{message.description}</Toast.Description>}
            {message.action && <div className={styles.action}>{message.action}</div>}
          </div>
          <Toast.Close asChild>
            <IconButton small icon={X} label="Dismiss" />
          </Toast.Close>
        </Toast.Root>
      )}
      <Toast.Viewport className={styles.viewport} hotkey={['F8']} label="Notification" />
    </Toast.Provider>
  );
}
