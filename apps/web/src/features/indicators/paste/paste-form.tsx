import { messageOf } from '@parapet/core';
import type { ReactElement } from 'react';
import { Button } from '../../../ui/button';
import { ProseField } from '../../../ui/form/fields';
import styles from '../../../ui/form/form.module.css';
import { Notice } from '../../../ui/notice';

interface PasteFormProps {
  label: string;
  hint: string;
  submit: string;
  /** A mutation that takes the text. */
  work: { mutate: (text: Blob) => void; isPending: boolean; error: Error | null };
}

export function PasteForm({ label, hint, submit, work }: PasteFormProps): ReactElement {
  return (
    <form
      className={styles.form}
      onSubmit={(event) => {
        event.preventDefault();
        work.mutate(new Blob([new FormData(event.currentTarget).get('text') ?? '']));
      }}
    >
      <ProseField name="text" label={label} hint={hint} rows={8} required spellCheck={false} />
      {work.error && <Notice tone="critical">{messageOf(work.error)}</Notice>}
      <div className={styles.buttons}>
        <Button type="submit" variant="primary" disabled={work.isPending}>
          {work.isPending ? 'Reading...' : submit}
        </Button>
      </div>
    </form>
  );
}
