import { ToggleGroup } from 'radix-ui';
import type { ReactElement } from 'react';
import styles from './segments.module.css';

interface SegmentsProps {
  label: string;
  choices: readonly { id: string; label: string }[];
  value: string;
  onChange: (id: string) => void;
}

/** One choice among a few, all in view. */
export function Segments({ label, choices, value, onChange }: SegmentsProps): ReactElement {
  return (
    <ToggleGroup.Root
      type="single"
      aria-label={label}
      className={styles.segments}
      value={value}
      onValueChange={(id) => id && onChange(id)}
    >
      {choices.map((choice) => (
        <ToggleGroup.Item key={choice.id} value={choice.id}>
          {choice.label}
        </ToggleGroup.Item>
      ))}
    </ToggleGroup.Root>
  );
}
