import truncate from 'cli-truncate';
import { useState, type ReactElement } from 'react';
import { faint, span } from '../text/line';
import { printable } from '../text/printable';
import { useKeys } from './keys/key-provider';
import { bind } from './keys/key-table';
import { Lines } from './lines';

const EXAMPLE = 'words, "a phrase", field:value, and, or, not';

interface FilterInputProps {
  initial: string;
  width: number;
  onDone: (filter: string) => void;
}

export function FilterInput({ initial, width, onDone }: FilterInputProps): ReactElement {
  const [text, setText] = useState(initial);
  useKeys(
    [
      bind('accept', () => onDone(text.trim())),
      bind('cancel', () => onDone(initial)),
      bind('erase', () => setText(text.replace(/.$/su, ''))),
      bind('eraseAll', () => setText('')),
    ],
    { modal: true, onText: (typed) => setText((before) => before + typed) },
  );
  const line = [
    span('/ ', { tone: 'accent', bold: true }),
    span(truncate(printable(text), width - 3, { position: 'start' })),
    span(' ', { inverse: true }),
    faint(text ? '' : ` ${EXAMPLE}`),
  ];
  return <Lines lines={[line]} />;
}
