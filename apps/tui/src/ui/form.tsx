import { ApiError } from '@parapet/api-client';
import { useRowAction } from '@parapet/api-client/react';
import { messageOf } from '@parapet/core';
import truncate from 'cli-truncate';
import { useState, type ReactElement } from 'react';
import { faint, fit, gap, lineWidth, span, wrap, type Line } from '../text/line';
import { printable } from '../text/printable';
import { SecondThought, type Field, type FormSpec, type FormValues } from './form-fields';
import { useKeys } from './keys/key-provider';
import { bind } from './keys/key-table';
import { Lines } from './lines';
import { inside, Panel } from './panel';
import { useShell } from './shell-context';
import type { Size } from './space';

const LEAST_LABEL_WIDTH = 22;
const LEAST_VALUE_WIDTH = 30;

/** Room for the longest label with its marker and a gap, where the values can spare it. */
function labelWidthOf(fields: readonly Field[], width: number): number {
  const needed = fields.map(({ label }) => lineWidth([span(`› ${label} `)]));
  return Math.max(LEAST_LABEL_WIDTH, Math.min(Math.max(...needed), width - LEAST_VALUE_WIDTH));
}

function problemsOf(error: unknown, { name }: Field): string[] {
  const all = Object.entries(error instanceof ApiError ? error.errors : {});
  return all.flatMap(([field, messages]) => (field.split('.')[0] === name ? messages : []));
}

function fieldLine(
  { label, options, hint }: Field,
  text: string,
  isCurrent: boolean,
  { width, labelWidth }: { width: number; labelWidth: number },
): Line {
  if (!isCurrent) return [...fit([faint(`  ${label}`)], labelWidth), span(text)];
  const lead = fit([span(`› ${label}`, { tone: 'accent', bold: true })], labelWidth);
  if (options) return [...lead, span(`‹ ${text} ›`, { bold: true })];
  const shown = truncate(printable(text), width - labelWidth - 1, { position: 'start' });
  return fit([...lead, span(shown), span(' ', { inverse: true }), faint(` ${hint ?? ''}`)], width);
}

/** A refusal leaves what was typed in place, with each reason under its field. */
export function FormDialog(props: {
  form: FormSpec;
  size: Size;
  onClose: () => void;
}): ReactElement {
  const { form, size, onClose } = props;
  const { notify } = useShell();
  const { mutateAsync, error } = useRowAction<FormValues>();
  const [edits, setEdits] = useState<Record<string, { text: string; value: unknown }>>({});
  // By name, since an answer can hide the fields above it.
  const [place, setPlace] = useState<string>();
  const [isSaving, setIsSaving] = useState(false);

  const edited = Object.fromEntries(
    Object.entries(edits).map(([name, { value }]) => [name, value]),
  );
  const fields = form.fields({ ...form.initial, ...edited });
  const index = Math.max(
    fields.findIndex(({ name }) => name === place),
    0,
  );
  const current = fields[index];
  const textOf = (field: Field): string =>
    edits[field.name]?.text ?? field.show(form.initial[field.name]);
  const edit = (change: (text: string) => string): void => {
    if (!current) return;
    const text = change(textOf(current));
    setEdits({ ...edits, [current.name]: { text, value: current.read(text) } });
  };
  const save = (): void => {
    if (isSaving) return;
    setIsSaving(true);
    const shown = Object.entries(edited).filter(([name]) =>
      fields.some((field) => field.name === name),
    );
    const action = {
      label: form.title,
      key: '',
      endpoint: form.endpoint,
      run: form.save.bind(form),
    };
    mutateAsync({ action, item: Object.fromEntries(shown) }).then(
      (sentence) => {
        onClose();
        notify([span(sentence, { bold: true })]);
      },
      (refusal: unknown) => {
        setIsSaving(false);
        setPlace(fields.find((field) => problemsOf(refusal, field).length > 0)?.name ?? place);
      },
    );
  };

  const options = current?.options;
  const step = (key: string): void =>
    edit(
      (text) =>
        options?.at((options.indexOf(text) + (key === 'left' ? -1 : 1)) % options.length) ?? text,
    );
  useKeys(
    [
      bind('save', save),
      bind('cancel', onClose),
      bind('nextField', () => setPlace(fields[index + 1]?.name)),
      bind('previousField', () => setPlace(fields.at(index - 1)?.name)),
      ...(options
        ? [bind('change', step)]
        : [
            bind('erase', () => edit((text) => text.replace(/.$/su, ''))),
            bind('eraseAll', () => edit(() => '')),
          ]),
    ],
    { modal: true, onText: options ? undefined : (typed) => edit((text) => text + typed) },
  );

  const { width, height } = inside(size);
  const labelWidth = labelWidthOf(fields, width);
  const problemLines = (problem: string, indent: number): Line[] =>
    wrap(
      error instanceof SecondThought
        ? span(problem, { tone: 'accent' })
        : span(`✗ ${problem}`, { tone: 'critical' }),
      width - indent,
    ).map((part) => [gap(indent), part]);
  const blocks = fields.map((field) => [
    fieldLine(field, textOf(field), field === current, { width, labelWidth }),
    ...problemsOf(error, field).flatMap((problem) => problemLines(problem, labelWidth)),
  ]);
  const isPlaced = fields.some((field) => problemsOf(error, field).length > 0);
  const general = error && !isPlaced ? problemLines(messageOf(error), 0) : [];
  const room = height - general.length;
  const top = Math.max(blocks.slice(0, index + 1).flat().length - room, 0);
  const aside = faint(isSaving ? 'Saving…' : `${index + 1} of ${fields.length}`);
  return (
    <Panel title={form.title} aside={[aside]} size={size}>
      <Lines lines={[...general, ...blocks.flat().slice(top, top + room)]} />
    </Panel>
  );
}
