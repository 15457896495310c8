import type { ListField, ListShape } from '../api/endpoint';
import { inside } from './pattern';
import type { Pattern, Predicate } from './predicate';
import { type ValueTest, valueTest } from './value-test';

export type QueryFields = ListShape['fields'];

export function typeOfField(fields: QueryFields, field: string): ListField | undefined {
  return Object.hasOwn(fields, field) ? fields[field] : undefined;
}

/** How one store, or memory, expresses a condition. `and` of nothing is true, `or` of nothing false. */
export interface PredicateTarget<Condition> {
  and(conditions: Condition[]): Condition;
  or(conditions: Condition[]): Condition;
  not(condition: Condition): Condition;
  /** Some value of the field passes. */
  field(field: string, test: ValueTest): Condition;
  /** Some value of a field outside the catalogue passes, where records have such fields. */
  anyOwnField?(test: ValueTest): Condition;
}

const IDENTIFIER = /(?:^id|\.id|[a-z]Id)$/;

function searchesOf(fields: QueryFields, pattern: Pattern): Predicate[] {
  return Object.entries(fields)
    .filter(([, type]) => type !== 'number')
    .map(([field]) => ({
      kind: 'matches',
      field,
      // Identifiers are random, so a short word would turn up inside them by chance.
      pattern: IDENTIFIER.test(field) ? pattern : inside(pattern),
    }));
}

/** The meaning of a predicate, decided once for every place that runs one. */
export function translatePredicate<Condition>(
  root: Predicate,
  fields: QueryFields,
  target: PredicateTarget<Condition>,
): Condition {
  const translate = (predicate: Predicate): Condition => {
    switch (predicate.kind) {
      case 'all':
        return target.and([]);
      case 'and':
      case 'or':
        return target[predicate.kind](predicate.of.map(translate));
      case 'not':
        return target.not(translate(predicate.of));
      case 'anywhere': {
        const conditions = searchesOf(fields, predicate.pattern).map(translate);
        const pattern = inside(predicate.pattern);
        const test = valueTest({ kind: 'matches', field: '', pattern }, undefined);
        if (test && target.anyOwnField) conditions.push(target.anyOwnField(test));
        return target.or(conditions);
      }
      default: {
        const test = valueTest(predicate, typeOfField(fields, predicate.field));
        return test ? target.field(predicate.field, test) : target.or([]);
      }
    }
  };
  return translate(root);
}
