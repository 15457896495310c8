import { useRowAction } from '@parapet/api-client/react';
import { messageOf } from '@parapet/core';
import { useEffect, useEffectEvent, useState, type ReactElement } from 'react';
import { faint, gap, span } from '../text/line';
import { editInEditor } from './external-editor';
import type { Field, FormSpec, FormValues } from './form-fields';
import { currentLine, formSpace, problemLines, problemsOf, restingLine } from './form-lines';
import { useKeys } from './keys/key-provider';
import { bind, type Binding } from './keys/key-table';
import { draftOf, editingKeys, insert, type Draft } from './line-editor';
import { Lines } from './lines';
import { inside, Panel } from './panel';
import { useShell } from './shell-context';
import type { Size } from './space';
import { useTerminal } from './terminal-context';
import { useCompletion } from './use-completion';

/** A refusal leaves what was typed in place, with each reason under its field. */
export function FormDialog(props: {
  form: FormSpec;
  size: Size;
  onClose: () => void;
}): ReactElement {
  const { form, size, onClose } = props;
  const { notify } = useShell();
  const terminal = useTerminal();
  const { mutateAsync } = useRowAction<FormValues>();
  const [drafts, setDrafts] = useState<Record<string, Draft>>({});
  const [changes, setChanges] = useState<FormValues>({});
  // By name, since an answer can hide the fields above it.
  const [place, setPlace] = useState<string>();
  const [isSaving, setIsSaving] = useState(false);
  const [error, setError] = useState<unknown>();

  const draftIn = (field: Field): Draft =>
    drafts[field.name] ?? draftOf(field.show(form.initial[field.name]));
  const fields = form.fields({ ...form.initial, ...changes });
  const index = Math.max(
    fields.findIndex(({ name }) => name === place),
    0,
  );
  const current = fields[index] as Field;
  const draft = draftIn(current);
  const change = (next: Draft): void => {
    setDrafts({ ...drafts, [current.name]: next });
    if (next.text !== draft.text)
      setChanges({ ...changes, [current.name]: current.read(next.text) });
  };

  async function save(also: FormValues = {}): Promise<void> {
    if (isSaving) return;
    setIsSaving(true);
    setError(undefined);
    const shown = Object.entries(changes).filter(([name]) =>
      fields.some((field) => field.name === name),
    );
    const { title: label, endpoint } = form;
    const action = { label, key: '', endpoint, run: form.save.bind(form) };
    try {
      const sentence = await mutateAsync({
        action,
        item: { ...Object.fromEntries(shown), ...also },
      });
      onClose();
      notify([span(sentence, { bold: true })]);
    } catch (refusal) {
      setIsSaving(false);
      setError(refusal);
      setPlace(fields.find((field) => problemsOf(refusal, field).length > 0)?.name ?? place);
    }
  }

  async function openEditor({ thenSave = false } = {}): Promise<void> {
    const text = await terminal.lend(() => editInEditor(draft.text)).catch(setError);
    if (text === undefined) return;
    change(draftOf(text));
    if (!thenSave) return;
    if (text.trim()) return save({ [current.name]: current.read(text) });
    onClose();
    notify([faint('Nothing was written, so nothing was saved')]);
  }
  const begin = useEffectEvent(() => form.startsInEditor && openEditor({ thenSave: true }));
  useEffect(() => {
    const onceDrawn = setImmediate(() => void begin());
    return () => clearImmediate(onceDrawn);
  }, []);

  const { options, suggest, isLong } = current;
  const completion = useCompletion(suggest, draft, change);
  const step = (all: readonly string[], key: string): void =>
    change(
      draftOf(all.at((all.indexOf(draft.text) + (key === 'left' ? -1 : 1)) % all.length) ?? ''),
    );
  const typing: Binding[] = [
    ...(isLong ? [bind('editor', () => openEditor())] : []),
    ...editingKeys(draft, change),
  ];
  useKeys(
    [
      bind('save', () => save()),
      bind('cancel', () => {
        form.onCancel?.();
        onClose();
      }),
      ...completion.keys,
      bind('nextField', () => setPlace(fields[index + 1]?.name)),
      bind('previousField', () => setPlace(fields.at(index - 1)?.name)),
      ...(options ? [bind('change', (key) => step(options, key))] : typing),
    ],
    { modal: true, onText: options ? undefined : (typed) => change(insert(draft, typed, isLong)) },
  );

  const { width, height } = inside(size);
  const space = formSpace(fields, width);
  const indent = space.labelWidth;
  const blocks = fields.map((field) => [
    field === current
      ? currentLine(field, draft, space)
      : restingLine(field, draftIn(field).text, space),
    ...(field === current && suggest ? [[gap(indent), ...completion.line(width - indent)]] : []),
    ...problemsOf(error, field).flatMap((problem) => problemLines(problem, error, indent, width)),
  ]);
  const isPlaced = fields.some((field) => problemsOf(error, field).length > 0);
  const general = error && !isPlaced ? problemLines(messageOf(error), error, 0, width) : [];
  const room = height - general.length;
  const above = blocks.slice(0, index).flat().length;
  const top = Math.min(Math.max(above + (blocks[index]?.length ?? 0) - room, 0), above);
  const aside = faint(isSaving ? 'Saving…' : `${index + 1} of ${fields.length}`);
  return (
    <Panel title={form.title} aside={[aside]} size={size}>
      <Lines lines={[...general, ...blocks.flat().slice(top, top + room)]} />
    </Panel>
  );
}
