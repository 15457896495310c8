import type { ReactElement } from 'react';
import styles from './select.module.css';

/** One choice among many, for a toolbar. */
export function Select(props: {
  label: string;
  choices: readonly { id: string; label: string }[];
  value: string;
  onChange: (id: string) => void;
}): ReactElement {
  return (
    <select
      aria-label={props.label}
      className={styles.select}
      value={props.value}
      onChange={({ target }) => props.onChange(target.value)}
    >
      {props.choices.map(({ id, label }) => (
        <option key={id} value={id}>
          {label}
        </option>
      ))}
    </select>
  );
}
