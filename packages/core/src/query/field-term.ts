import type { ListField } from '../api/endpoint';
import { addressRange, addressValue } from './address-range';
import { foldCase, inside, isAny, literalOf } from './pattern';
import type { Comparison, Predicate } from './predicate';
import { QueryError } from './query-error';
import type { Literal } from './scanner';
import { TIME_EXAMPLES, type TimeSpan, timeSpan, timeSpanFrom } from './time-span';
import { numberValue } from './value-test';

/** The field that a term is about. It has no type when it is one of a record's own. */
export interface Subject {
  field: string;
  type: ListField | undefined;
  now: Date;
}

function expectation(type: ListField | undefined): string {
  if (typeof type === 'object') return `one of ${type.join(', ')}`;
  if (type === 'number') return 'a number';
  if (type === 'boolean') return 'true or false';
  if (type === 'time') return `a time, ${TIME_EXAMPLES}`;
  return 'an IP address or a network, such as 203.0.113.7 or 203.0.113.0/24';
}

function mismatch({ field, type }: Subject, value: Literal): QueryError {
  return new QueryError(`${field} takes ${expectation(type)}, not "${value.text}"`, value.position);
}

function checkedValue(subject: Subject, value: Literal): string {
  const { type } = subject;
  const choices = type === 'boolean' ? ['true', 'false'] : type;
  const fits =
    typeof choices === 'object'
      ? choices.map(foldCase).includes(foldCase(value.text))
      : (type !== 'number' || numberValue(value.text) !== undefined) &&
        (type !== 'ip' || addressRange(value.text) !== undefined);
  if (!fits) throw mismatch(subject, value);
  return value.text;
}

function checkedSpan(subject: Subject, value: Literal): TimeSpan {
  const span = timeSpanFrom(value.text, subject.now);
  if (!span) throw mismatch(subject, value);
  return span;
}

function wildcardTerm(subject: Subject, value: Literal): Predicate {
  const { field, type } = subject;
  if (value.pattern.every(isAny)) return { kind: 'exists', field };
  const possible =
    type !== 'time' &&
    type !== 'boolean' &&
    (type !== 'number' || /^[\d.*-]+$/.test(value.text)) &&
    (type !== 'ip' || /^[\da-f.:*]+$/i.test(value.text));
  if (!possible) throw mismatch(subject, value);
  const pattern = type === 'text' ? inside(value.pattern) : value.pattern;
  return { kind: 'matches', field, pattern };
}

/** Where no type says otherwise, a value may also be a network, or a number spelled another way. */
function otherReading(subject: Subject, value: Literal): Predicate | undefined {
  const { field, type } = subject;
  const { text, quoted } = value;
  if (/[/:]/.test(text) && addressRange(text)) return { kind: 'within', field, cidr: text };
  if (quoted) return undefined;
  if (addressValue(text.replace(/\/\d+$/, '')) !== undefined && text.includes('/')) {
    throw mismatch(subject, value);
  }
  const shortest = /^-?\d+\.\d*0$/.test(text) && text.replace(/0+$/, '').replace(/\.$/, '');
  return shortest && !type ? { kind: 'equals', field, value: shortest } : undefined;
}

/** `field:value` */
export function valueTerm(subject: Subject, value: Literal): Predicate {
  const { field, type } = subject;
  if (literalOf(value.pattern) === undefined) return wildcardTerm(subject, value);
  if (type === 'time') {
    return { kind: 'and', of: [rangeTerm(subject, '>=', value), rangeTerm(subject, '<=', value)] };
  }
  if (type === 'text' && value.text) {
    return { kind: 'matches', field, pattern: inside(value.pattern) };
  }
  const text = checkedValue(subject, value);
  if (type === 'ip' && text.includes('/')) return { kind: 'within', field, cidr: text };
  const equals: Predicate = { kind: 'equals', field, value: text };
  const other = !type || type === 'keyword' ? otherReading(subject, value) : undefined;
  return other ? { kind: 'or', of: [equals, other] } : equals;
}

/** `field >= value` */
export function rangeTerm(subject: Subject, operator: Comparison, value: Literal): Predicate {
  const { field, type } = subject;
  if (literalOf(value.pattern) === undefined) {
    throw new QueryError(`A wildcard cannot follow "${operator}"`, value.position);
  }
  if (type === 'boolean') {
    throw new QueryError(`${field} has no order. Write ${field}:true`, value.position);
  }
  if (type !== 'time' && (type || !timeSpan(value.text))) {
    return { kind: 'compare', field, operator, value: checkedValue(subject, value) };
  }
  const { first, last } = checkedSpan(subject, value);
  const end = operator === '<=' || operator === '>' ? last : first;
  return { kind: 'compare', field, operator, value: end };
}
