import { use, useId, type ReactElement, type ReactNode } from 'react';
import styles from './fields.module.css';
import { errorOf, FieldErrorsContext } from './form';

export interface GroupFieldProps {
  /** With one, the form sends `value` under this key. */
  name?: string;
  value: unknown;
  label: string;
  hint?: string;
  children: ReactNode;
}

/** Several controls that make one value, which the caller keeps. */
export function GroupField({ name, value, label, hint, children }: GroupFieldProps): ReactElement {
  const id = useId();
  const errors = use(FieldErrorsContext);
  const error = name && errorOf(errors, name);
  const note = error ?? hint;
  return (
    <fieldset
      name={name}
      tabIndex={-1}
      className={styles.group}
      data-json={JSON.stringify(value)}
      aria-describedby={note && id}
    >
      <legend>{label}</legend>
      {children}
      {note && (
        <p id={id} className={error ? styles.error : styles.hint}>
          {note}
        </p>
      )}
    </fieldset>
  );
}
