import { useState, type ReactElement } from 'react';
import { Chip, Chips } from '../chip';
import { GroupField } from './group-field';

/** Any number of a few choices, all in view. */
export function TogglesField<Value extends string | number>(props: {
  name: string;
  label: string;
  choices: readonly { value: Value; label: string }[];
  values: readonly Value[];
}): ReactElement {
  const { choices, values, ...group } = props;
  const [chosen, setChosen] = useState(values);
  const toggle = (toggled: Value): void =>
    setChosen(
      choices.map(({ value }) => value).filter((one) => chosen.includes(one) !== (one === toggled)),
    );
  return (
    <GroupField {...group} value={chosen}>
      <Chips>
        {choices.map(({ value, label }) => (
          <Chip key={value} aria-pressed={chosen.includes(value)} onClick={() => toggle(value)}>
            {label}
          </Chip>
        ))}
      </Chips>
    </GroupField>
  );
}
