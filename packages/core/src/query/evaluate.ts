import { addressValue } from './address-range';
import { foldCase, patternMatcher } from './pattern';
import type { Predicate } from './predicate';
import { timeSpan } from './time-span';
import { type QueryFields, translatePredicate } from './translate';
import { holds, numberValue, type Relation, type ValueTest } from './value-test';

export type RecordMatcher = (record: Readonly<Record<string, unknown>>) => boolean;

type Check = (text: string) => boolean;

/** By code point, as the stores order UTF-8. JavaScript's own order is by UTF-16 unit. */
function textOrder(left: string, right: string): number {
  let index = 0;
  while (index < left.length && left[index] === right[index]) index++;
  return (left.codePointAt(index) ?? -1) - (right.codePointAt(index) ?? -1);
}

function numberOrder(left: bigint | number, right: bigint | number): number {
  const exact = typeof left === 'bigint' && typeof right === 'bigint';
  return exact ? Number(left - right) : Number(left) - Number(right);
}

function ordered<Value>(
  test: { relation: Relation; value: Value },
  read: (text: string) => Value | undefined,
  order: (left: Value, right: Value) => number,
): Check {
  return (text) => {
    const value = read(text);
    return value !== undefined && holds(test.relation, order(value, test.value));
  };
}

function checkOf(test: ValueTest): Check {
  switch (test.as) {
    case 'present':
      return () => true;
    case 'pattern': {
      const matches = patternMatcher(test.pattern);
      return (text) => matches(foldCase(text));
    }
    case 'text':
      return ordered(test, foldCase, textOrder);
    case 'number':
      return ordered(test, numberValue, numberOrder);
    case 'time':
      return ordered(test, (text) => timeSpan(text)?.first, textOrder);
    case 'boolean':
      return (text) => text === String(test.value);
    case 'choice':
      return (text) => test.among.includes(text);
    case 'address':
      return (text) => {
        const value = addressValue(text);
        return value !== undefined && value >= test.first && value <= test.last;
      };
  }
}

function passes(value: unknown, check: Check): boolean {
  switch (typeof value) {
    case 'string':
    case 'number':
    case 'bigint':
    case 'boolean':
      return check(String(value));
    default:
      return Array.isArray(value) && value.some((item) => passes(item, check));
  }
}

function fieldMatcher(field: string, test: ValueTest): RecordMatcher {
  const check = checkOf(test);
  return (record) => passes(record[field], check);
}

/** Prepares a predicate for testing many flat records in memory. */
export function compileMatcher(predicate: Predicate, fields: QueryFields): RecordMatcher {
  return translatePredicate<RecordMatcher>(predicate, fields, {
    and: (matchers) => (record) => matchers.every((matches) => matches(record)),
    or: (matchers) => (record) => matchers.some((matches) => matches(record)),
    not: (matches) => (record) => !matches(record),
    field: fieldMatcher,
    anywhere(tests, pattern) {
      const matchers = tests.map(({ field, test }) => fieldMatcher(field, test));
      const check = checkOf({ as: 'pattern', pattern });
      return (record) =>
        matchers.some((matches) => matches(record)) ||
        Object.keys(record).some(
          (field) => !Object.hasOwn(fields, field) && passes(record[field], check),
        );
    },
  });
}
