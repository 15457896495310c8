import type { ApiClient } from '@parapet/api-client';
import type { Endpoint } from '@parapet/core';
import type { Suggest } from './use-completion';

export type FormValues = Readonly<Record<string, unknown>>;

export interface Field {
  /** As the API knows it, so that a refusal stands beside its field. */
  name: string;
  label: string;
  hint?: string;
  /** To step through, in place of typing. */
  options?: readonly string[];
  secret?: boolean;
  /** It may hold several lines, and can be written in the user's editor. */
  isLong?: boolean;
  suggest?: Suggest;
  /** The API's other names whose refusals stand beside it. */
  answersFor?: readonly string[];
  read(text: string): unknown;
  show(value: unknown): string;
}

export interface FormSpec {
  title: string;
  initial: FormValues;
  fields(values: FormValues): readonly Field[];
  /** Its first field is written in the user's editor, and saved when that ends. */
  startsInEditor?: boolean;
  /** Told when the user gives the form up, which can be while it saves. */
  onCancel?: () => void;
  /** What it writes to, which is then loaded again. */
  endpoint: Endpoint;
  /** `changes` holds only what was edited. Returns a sentence that says what happened. */
  save(client: ApiClient, changes: FormValues): Promise<string>;
}

/** Thrown by `save` to keep the form open with something to weigh first. It is no failure. */
export class SecondThought extends Error {}

/** Thrown by `save` for a field that it cannot send. */
export class FieldProblem extends Error {
  constructor(
    readonly field: string,
    problem: string,
  ) {
    super(problem);
  }
}

const show = (value: unknown): string =>
  typeof value === 'string' || typeof value === 'number' ? String(value) : '';

export function textField(name: string, label: string, hint?: string): Field {
  return { name, label, hint, show, read: (text) => text };
}

export function longField(name: string, label: string, hint?: string): Field {
  return { ...textField(name, label, hint), isLong: true };
}

export function secretField(name: string, label: string, hint?: string): Field {
  return { ...textField(name, label, hint), secret: true };
}

/** Null when it is left empty. */
export function optionalField(name: string, label: string, hint?: string): Field {
  return { name, label, hint, show, read: (text) => text.trim() || null };
}

// What is not a number goes as typed, for the server to refuse.
const asNumber = (text: string): unknown => (/^-?\d+(\.\d+)?$/.test(text) ? Number(text) : text);

export function numberField(name: string, label: string, hint?: string): Field {
  return { name, label, hint, show, read: (text) => (text.trim() ? asNumber(text.trim()) : null) };
}

export function listField(name: string, label: string, hint: string, ofNumbers = false): Field {
  return {
    name,
    label,
    hint,
    show: (values) => (Array.isArray(values) ? values.join(', ') : ''),
    read: (text) =>
      text
        .split(',')
        .map((part) => part.trim())
        .filter(Boolean)
        .map((part) => (ofNumbers ? asNumber(part) : part)),
  };
}

export function choiceField(name: string, label: string, options: readonly string[]): Field {
  return { ...textField(name, label), options };
}

export function switchField(name: string, label: string): Field {
  const options = ['yes', 'no'];
  return {
    name,
    label,
    options,
    show: (on) => (on ? 'yes' : 'no'),
    read: (text) => text === 'yes',
  };
}
