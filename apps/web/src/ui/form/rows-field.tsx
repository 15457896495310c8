import { Plus, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { Button, IconButton } from '../button';
import styles from './fields.module.css';
import { GroupField, type GroupFieldProps } from './group-field';

type RowsFieldProps<Key extends string> = Pick<GroupFieldProps, 'name' | 'label' | 'hint'> & {
  /** What one row is called. */
  noun: string;
  most: number;
  /** The label of each part of a row. */
  parts: Record<Key, string>;
  /** For the parts that are chosen and not typed. The first is the default. */
  choices?: Partial<Record<Key, readonly string[]>>;
  rows: Record<Key, string>[];
  onChange: (rows: Record<Key, string>[]) => void;
};

/** A short list whose rows are added, typed into and removed. */
export function RowsField<Key extends string>(props: RowsFieldProps<Key>): ReactElement {
  const { noun, most, parts, choices, rows, onChange, ...group } = props;
  const keys = Object.keys(parts) as Key[];
  const blank = Object.fromEntries(keys.map((key) => [key, choices?.[key]?.[0] ?? '']));

  function control(row: Record<Key, string>, index: number, key: Key): ReactElement {
    const options = choices?.[key];
    const shared = {
      className: styles.control,
      'aria-label': `${parts[key]} of ${noun} ${index + 1}`,
      value: row[key],
      onChange: ({ target }: { target: { value: string } }) =>
        onChange(rows.with(index, { ...row, [key]: target.value })),
    };
    return options ? (
      <select key={key} {...shared}>
        {options.map((option) => (
          <option key={option}>{option}</option>
        ))}
      </select>
    ) : (
      <input key={key} placeholder={parts[key]} autoComplete="off" {...shared} />
    );
  }

  return (
    <GroupField {...group} value={rows}>
      {rows.map((row, index) => (
        <div key={index} className={styles.parts}>
          {keys.map((key) => control(row, index, key))}
          <IconButton
            icon={X}
            label={`Remove ${noun} ${index + 1}`}
            onClick={() => onChange(rows.toSpliced(index, 1))}
          />
        </div>
      ))}
      {rows.length < most && (
        <Button small icon={Plus} onClick={() => onChange([...rows, blank as Record<Key, string>])}>
          Add a {noun}
        </Button>
      )}
    </GroupField>
  );
}
