import truncate from 'cli-truncate';
import { useState, type ReactElement } from 'react';
import { faint, span } from '../text/line';
import { printable } from '../text/printable';
import { useKeys } from './keys/key-provider';
import { bind, type Binding } from './keys/key-table';
import { Lines } from './lines';

interface TextInputProps {
  label: string;
  initial?: string;
  /** Shown while nothing is typed. */
  example?: string;
  secret?: boolean;
  width: number;
  onDone: (text: string) => void;
  cancel: Binding;
}

export function TextInput(props: TextInputProps): ReactElement {
  const { label, initial = '', example = '', secret, width, onDone, cancel } = props;
  const [text, setText] = useState(initial);
  useKeys(
    [
      bind('accept', () => onDone(text)),
      cancel,
      bind('erase', () => setText(text.replace(/.$/su, ''))),
      bind('eraseAll', () => setText('')),
    ],
    { modal: true, onText: (typed) => setText((before) => before + typed) },
  );
  const shown = secret ? text.replaceAll(/./gsu, '•') : printable(text);
  const line = [
    span(`${label} `, { tone: 'accent', bold: true }),
    span(truncate(shown, width - label.length - 2, { position: 'start' })),
    span(' ', { inverse: true }),
    faint(text ? '' : ` ${example}`),
  ];
  return <Lines lines={[line]} />;
}
