import {
  AUTH_METHODS,
  formatJsonCondition,
  HIDDEN,
  messageOf,
  type WebsiteChanges,
  type WebsiteSettings,
} from '@parapet/core';
import { parseCondition, withHeaders } from '../../cli/site/settings';
import {
  choiceField,
  FieldProblem,
  longField,
  secretField,
  textField,
  type Field,
  type FormValues,
} from '../../ui/form-fields';

type Stored = Pick<WebsiteSettings, 'headers' | 'jsonConditions' | 'authMethod' | 'authSecret'>;

// Headers and conditions are typed as the CLI takes them, each in a field of its own.
const HEADER = 'header';
const CONDITION = 'condition';
const nameAt = (kind: string, index: number): string => `${kind}#${index}`;

/** Each kind has its own field, so that a stored token is never offered as a password. */
const secretOf = (method: unknown): string => `secret#${String(method)}`;

/** Up to the last one that is filled. */
function linesIn(values: FormValues, kind: string): string[] {
  const lines: (string | undefined)[] = [];
  for (const [name, value] of Object.entries(values))
    if (name.startsWith(`${kind}#`) && value) lines[Number(name.split('#')[1])] = value as string;
  return Array.from(lines, (line = '') => line.trim());
}

/** What a form starts with for a site's headers, secret and conditions. */
export function requestValues(stored: Stored): FormValues {
  const { headers, jsonConditions, authMethod, authSecret } = stored;
  return Object.fromEntries([
    [secretOf(authMethod), authSecret],
    ...Object.entries(headers).map((header, at) => [nameAt(HEADER, at), header.join(': ')]),
    ...jsonConditions.map((one, at) => [nameAt(CONDITION, at), formatJsonCondition(one)]),
  ]) as FormValues;
}

/** One for each line, and an empty one for the next. An emptied one stays, to be typed in again. */
function lineFields(values: FormValues, kind: string, like: (name: string) => Field): Field[] {
  const known = Object.keys(values).filter((name) => name.startsWith(`${kind}#`)).length;
  const length = Math.max(linesIn(values, kind).length + 1, known);
  return Array.from({ length }, (_, at) => like(nameAt(kind, at)));
}

function authenticationFields(values: FormValues): Field[] {
  const { authMethod } = values;
  const name = secretOf(authMethod);
  const hint = values[name] === HIDDEN ? 'leave it to keep the stored one' : undefined;
  const secret = secretField(name, authMethod === 'basic' ? 'Password' : 'Token', hint);
  return [
    choiceField('authMethod', 'Authentication', AUTH_METHODS),
    ...(authMethod === 'basic' ? [textField('authUser', 'User')] : []),
    ...(authMethod === 'none' ? [] : [{ ...secret, answersFor: ['authSecret'] }]),
  ];
}

export function requestFields(values: FormValues): Field[] {
  const conditions = linesIn(values, CONDITION);
  return [
    ...lineFields(values, HEADER, (name) => ({
      ...textField(name, 'Header', 'Name: value'),
      answersFor: name === nameAt(HEADER, 0) ? ['headers'] : [],
    })),
    longField('body', 'Body'),
    ...authenticationFields(values),
    ...lineFields(values, CONDITION, (name) =>
      textField(name, 'JSON condition', 'such as $.status == ok'),
    ).map((field, at) => {
      const sentAt = conditions.slice(0, at).filter(Boolean).length;
      return { ...field, answersFor: conditions[at] ? [`jsonConditions.${sentAt}`] : [] };
    }),
  ];
}

function readLines<Value>(
  values: FormValues,
  kind: string,
  read: (line: string) => Value,
): Value[] {
  return linesIn(values, kind).flatMap((line, at) => {
    try {
      return line ? [read(line)] : [];
    } catch (error) {
      throw new FieldProblem(nameAt(kind, at), messageOf(error));
    }
  });
}

function checkedHeader(line: string): string {
  if (Object.keys(withHeaders({}, [line])).length === 0) throw new Error('Give it a value');
  return line;
}

/** A form's changes as settings, with its lines put back together where one of them changed. */
export function withRequestSettings(changes: FormValues, stored: Stored): WebsiteChanges {
  const values = { ...requestValues(stored), ...changes };
  const hasChanged = (kind: string): boolean =>
    Object.keys(changes).some((name) => name.startsWith(`${kind}#`));
  const kept = new Map(stored.jsonConditions.map((one) => [formatJsonCondition(one).trim(), one]));
  const { authMethod = stored.authMethod } = changes;
  const secret = changes[secretOf(authMethod)];
  return {
    ...(authMethod !== stored.authMethod && { authSecret: '' }),
    ...(authMethod !== stored.authMethod && authMethod !== 'basic' && { authUser: '' }),
    ...(typeof secret === 'string' && { authSecret: secret }),
    ...Object.fromEntries(Object.entries(changes).filter(([name]) => !name.includes('#'))),
    ...(hasChanged(HEADER) && {
      headers: withHeaders({}, readLines(values, HEADER, checkedHeader)),
    }),
    ...(hasChanged(CONDITION) && {
      jsonConditions: readLines(
        values,
        CONDITION,
        (line) => kept.get(line) ?? parseCondition(line),
      ),
    }),
  };
}
