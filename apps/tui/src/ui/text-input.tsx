import { useState, type ReactElement } from 'react';
import { faint, lineWidth, span } from '../text/line';
import { useKeys } from './keys/key-provider';
import { bind, type Binding } from './keys/key-table';
import { draftLine, draftOf, editingKeys, insert } from './line-editor';
import { Lines } from './lines';
import { useCompletion, type Suggest } from './use-completion';
import { useRecall } from './use-recall';

interface TextInputProps {
  label: string;
  initial?: string;
  /** Shown while nothing is typed. */
  example?: string;
  secret?: boolean;
  /** With this, the input takes a second line for its suggestions. */
  suggest?: Suggest;
  /** Newest first. */
  history?: readonly string[];
  width: number;
  onDone: (text: string) => unknown;
  cancel: Binding;
}

export function TextInput(props: TextInputProps): ReactElement {
  const { label, initial = '', example = '', history = [], secret, suggest, width } = props;
  const [draft, change] = useState(draftOf(initial));
  const completion = useCompletion(suggest, draft, change);
  useKeys(
    [
      bind('accept', () => props.onDone(draft.text)),
      props.cancel,
      ...completion.keys,
      ...useRecall(history, draft, { initial, change }),
      ...editingKeys(draft, change),
    ],
    { modal: true, onText: (typed) => change(insert(draft, typed)) },
  );
  const lead = [span(`${label} `, { tone: 'accent', bold: true })];
  const line = [
    ...lead,
    ...draftLine(draft, width - lineWidth(lead), secret),
    faint(draft.text ? '' : ` ${example}`),
  ];
  return <Lines lines={suggest ? [line, completion.line(width)] : [line]} />;
}
