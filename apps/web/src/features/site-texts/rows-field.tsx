import { Plus, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { Button, IconButton } from '../../ui/button';
import fields from '../../ui/form/fields.module.css';
import styles from './site-texts.module.css';

interface RowsFieldProps<Key extends string> {
  label: string;
  /** What one row is called. */
  noun: string;
  most: number;
  /** The label of each part of a row. */
  parts: Record<Key, string>;
  rows: Record<Key, string>[];
  onChange: (rows: Record<Key, string>[]) => void;
}

/** A short list whose rows are added, typed into and removed. */
export function RowsField<Key extends string>(props: RowsFieldProps<Key>): ReactElement {
  const { label, noun, most, parts, rows, onChange } = props;
  const keys = Object.keys(parts) as Key[];
  const blank = Object.fromEntries(keys.map((key) => [key, ''])) as Record<Key, string>;
  return (
    <fieldset className={styles.rows}>
      <legend>{label}</legend>
      {rows.map((row, index) => (
        <div key={index}>
          {keys.map((key) => (
            <input
              key={key}
              className={fields.control}
              aria-label={`${parts[key]} of ${noun} ${index + 1}`}
              placeholder={parts[key]}
              value={row[key]}
              onChange={({ target }) => onChange(rows.with(index, { ...row, [key]: target.value }))}
            />
          ))}
          <IconButton
            icon={X}
            label={`Remove ${noun} ${index + 1}`}
            onClick={() => onChange(rows.toSpliced(index, 1))}
          />
        </div>
      ))}
      {rows.length < most && (
        <Button small icon={Plus} onClick={() => onChange([...rows, blank])}>
          Add a {noun}
        </Button>
      )}
    </fieldset>
  );
}
