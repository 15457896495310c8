import {
  formatJsonCondition,
  jsonPathSteps,
  type CheckOptions,
  type JsonCondition,
} from '@parapet/core';
import type { OutboundResponse } from '../../../platform/outbound/door';
import { decodePage } from './charset';
import { quote } from './outcome';

type Conditions = Pick<CheckOptions, 'keyword' | 'absentKeyword' | 'jsonConditions'>;

export function readsPage({ keyword, absentKeyword, jsonConditions }: Conditions): boolean {
  return keyword !== '' || absentKeyword !== '' || jsonConditions.length > 0;
}

function stepInto(value: unknown, step: string | number): unknown {
  if (Array.isArray(value) && typeof step === 'number') return value.at(step);
  if (typeof value === 'object' && value !== null && Object.hasOwn(value, step))
    return (value as Record<string, unknown>)[step];
  if (step !== 'length') return undefined;
  if (typeof value === 'string') return value.length;
  return value instanceof Object ? Object.keys(value).length : undefined;
}

/** Nested values are named, not spelled: they can be deep enough to overflow the stack. */
function describe(value: unknown): string {
  if (value === undefined) return 'absent';
  if (value instanceof Object) return Array.isArray(value) ? 'a list' : 'an object';
  return quote(value);
}

const numberOf = (value: unknown): number =>
  typeof value === 'number' || (typeof value === 'string' && value.trim()) ? Number(value) : NaN;

// A form gives every value as text, so 200 and "200" are the same.
function isSame(found: unknown, wanted: JsonCondition['value']): boolean {
  if (typeof found === 'number') return found === numberOf(wanted);
  return (
    (typeof found === 'string' || typeof found === 'boolean' || found === null) &&
    String(found) === String(wanted)
  );
}

function holds(found: unknown, { operator, value }: JsonCondition): boolean {
  if (found === undefined) return operator === 'absent';
  const difference = numberOf(found) - numberOf(value);
  const contains = (): boolean =>
    Array.isArray(found)
      ? found.some((item) => isSame(item, value))
      : typeof found === 'string' && found.includes(String(value));
  return {
    '==': isSame(found, value),
    '!=': !isSame(found, value),
    '<': difference < 0,
    '<=': difference <= 0,
    '>': difference > 0,
    '>=': difference >= 0,
    contains: contains(),
    exists: true,
    absent: false,
  }[operator];
}

function jsonProblem(text: string, conditions: JsonCondition[]): string | null {
  let document: unknown;
  try {
    document = JSON.parse(text);
  } catch {
    return 'The response is not JSON';
  }
  for (const condition of conditions) {
    const found = jsonPathSteps(condition.path)?.reduce(stepInto, document);
    if (!holds(found, condition))
      return `Expected ${formatJsonCondition(condition)}, but it is ${describe(found)}`;
  }
  return null;
}

/** Which of a site's conditions its page breaks, or null. A page that was cut off proves no absence. */
export function pageProblem(
  conditions: Conditions,
  { body, headers }: OutboundResponse,
): string | null {
  if (!readsPage(conditions)) return null;
  if ('fault' in body && body.fault === 'bad-encoding') return body.message;
  const { keyword, absentKeyword, jsonConditions } = conditions;
  const text = decodePage(
    'bytes' in body ? body.bytes : body.start,
    headers['content-type']?.at(-1),
  );

  if (absentKeyword && text.includes(absentKeyword))
    return `The page contains ${quote(absentKeyword)}`;
  const hasKeyword = text.includes(keyword);
  if ('fault' in body) {
    const isDecided = hasKeyword && !absentKeyword && jsonConditions.length === 0;
    return isDecided ? null : `${body.message}, so not all of it could be searched`;
  }
  if (!hasKeyword) return `The page does not contain ${quote(keyword)}`;
  return jsonConditions.length > 0 ? jsonProblem(text, jsonConditions) : null;
}
