import type { ReactElement } from 'react';
import { Button } from '../../ui/button';
import styles from './reports.module.css';

/** One box and its button, for a toolbar. */
export function TypedValue(props: {
  label: string;
  submit: string;
  maxLength?: number;
  onSubmit: (typed: string) => void;
}): ReactElement {
  return (
    <form
      className={styles.typed}
      onSubmit={(event) => {
        event.preventDefault();
        props.onSubmit(new FormData(event.currentTarget).get('typed') as string);
      }}
    >
      <input
        name="typed"
        className={styles.input}
        aria-label={props.label}
        placeholder={props.label}
        maxLength={props.maxLength}
        autoComplete="off"
        spellCheck={false}
      />
      <Button type="submit">{props.submit}</Button>
    </form>
  );
}
