import type { ReactElement } from 'react';
import { Button } from './button';
import styles from './form/form.module.css';
import { Dialog } from './modal';
import { createStore } from './store';

interface Question {
  /** Names what would be lost. */
  question: string;
  /** The label of the button that goes ahead. */
  action: string;
}

const asked = createStore<(Question & { resolve: (agreed: boolean) => void }) | null>(null);

export function confirm(question: Question): Promise<boolean> {
  return new Promise((resolve) => asked.set({ ...question, resolve }));
}

export function Confirmations(): ReactElement | null {
  const pending = asked.useValue();
  if (!pending) return null;
  const answer = (agreed: boolean): void => {
    asked.set(null);
    pending.resolve(agreed);
  };
  return (
    <Dialog
      role="alertdialog"
      title="Are you sure?"
      description={pending.question}
      onClose={() => answer(false)}
    >
      <div className={styles.buttons}>
        <Button onClick={() => answer(false)}>Cancel</Button>
        <Button variant="danger" onClick={() => answer(true)}>
          {pending.action}
        </Button>
      </div>
    </Dialog>
  );
}
