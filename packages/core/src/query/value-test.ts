import type { ListField } from '../api/endpoint';
import { type AddressRange, addressRange, LAST_ADDRESS } from './address-range';
import { foldCase, foldPattern, patternMatcher } from './pattern';
import type { Comparison, Pattern, Predicate } from './predicate';
import { timeSpan } from './time-span';

export const NUMBER_SYNTAX = '^[+-]?(?:[0-9]+(?:[.][0-9]*)?|[.][0-9]+)(?:[eE][+-]?[0-9]{1,2})?$';
/** Integers compare exactly, up to what 128 bits hold. Other numbers compare as doubles. */
export const INTEGER_SYNTAX = '^[+-]?[0-9]{1,38}$';

const numberSyntax = new RegExp(NUMBER_SYNTAX);
const integerSyntax = new RegExp(INTEGER_SYNTAX);

export function numberValue(text: string): bigint | number | undefined {
  if (integerSyntax.test(text)) return BigInt(text);
  return numberSyntax.test(text) && Number.isFinite(Number(text)) ? Number(text) : undefined;
}

export type Relation = Comparison | '=';

/** What is asked of one value, once the field's type is known. Text is already case-folded. */
export type ValueTest =
  | { as: 'present' }
  | { as: 'pattern'; pattern: Pattern }
  | { as: 'text'; relation: Comparison; value: string }
  | { as: 'number'; relation: Relation; value: bigint | number }
  | { as: 'time'; relation: Relation; value: string }
  | { as: 'boolean'; value: boolean }
  | { as: 'choice'; among: readonly string[] }
  | ({ as: 'address' } & AddressRange);

export type FieldPredicate = Extract<Predicate, { field: string }>;

export function holds(relation: Relation, order: number): boolean {
  return order === 0 ? relation.endsWith('=') : relation.startsWith(order < 0 ? '<' : '>');
}

function choiceTest(among: readonly string[]): ValueTest | undefined {
  return among.length > 0 ? { as: 'choice', among } : undefined;
}

function addressTest(relation: Relation, text: string): ValueTest | undefined {
  const range = addressRange(text);
  if (!range) return undefined;
  const [first, last] = {
    '=': [range.first, range.last] as const,
    '<': [0n, range.first - 1n] as const,
    '<=': [0n, range.last] as const,
    '>': [range.last + 1n, LAST_ADDRESS] as const,
    '>=': [range.first, LAST_ADDRESS] as const,
  }[relation];
  return first <= last ? { as: 'address', first, last } : undefined;
}

function patternTest(written: Pattern, type: ListField | undefined): ValueTest | undefined {
  if (type === 'time' || type === 'boolean') return undefined;
  const pattern = foldPattern(written);
  if (typeof type !== 'object') return { as: 'pattern', pattern };
  const matches = patternMatcher(pattern);
  return choiceTest(type.filter((choice) => matches(foldCase(choice))));
}

/** A record's own field has no type, so a comparison takes the type of what it is compared with. */
function impliedType(text: string): ListField {
  if (numberValue(text) !== undefined) return 'number';
  if (timeSpan(text)) return 'time';
  return addressRange(text) ? 'ip' : 'keyword';
}

function relationTest(relation: Relation, text: string, type: ListField): ValueTest | undefined {
  const folded = foldCase(text);
  switch (type) {
    case 'keyword':
    case 'text':
      return relation === '=' ? patternTest([text], type) : { as: 'text', relation, value: folded };
    case 'number': {
      const value = numberValue(text);
      return value === undefined ? undefined : { as: 'number', relation, value };
    }
    case 'time': {
      const span = timeSpan(text);
      return span && { as: 'time', relation, value: span.first };
    }
    case 'boolean':
      if (relation !== '=' || !['true', 'false'].includes(folded)) return undefined;
      return { as: 'boolean', value: folded === 'true' };
    case 'ip':
      return addressTest(relation, text);
    default: {
      const rank = type.map(foldCase).indexOf(folded);
      return choiceTest(type.filter((_, index) => rank >= 0 && holds(relation, index - rank)));
    }
  }
}

/** Undefined where no value of this type could pass. */
export function valueTest(
  predicate: FieldPredicate,
  type: ListField | undefined,
): ValueTest | undefined {
  switch (predicate.kind) {
    case 'exists':
      return { as: 'present' };
    case 'equals':
      return relationTest('=', predicate.value, type ?? 'keyword');
    case 'matches':
      return patternTest(predicate.pattern, type);
    case 'compare': {
      const { operator, value } = predicate;
      return relationTest(operator, value, type ?? impliedType(value));
    }
    case 'within':
      if (type && type !== 'ip' && type !== 'keyword' && type !== 'text') return undefined;
      return addressTest('=', predicate.cidr);
  }
}
