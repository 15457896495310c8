import type { ListField, ListShape } from '../api/endpoint';
import { foldPattern, inside } from './pattern';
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
  /** One of `tests` passes, or some value of a field outside the catalogue matches the pattern. */
  anywhere(tests: FieldTest[], folded: Pattern): Condition;
}

export interface FieldTest {
  field: string;
  test: ValueTest;
}

const IDENTIFIER = /(?:^id|\.id|[a-z]Id)$/;

function searchesOf(fields: QueryFields, word: Pattern): FieldTest[] {
  return Object.entries(fields).flatMap(([field, type]) => {
    // Identifiers are random, so a short word would turn up inside them by chance.
    const pattern = IDENTIFIER.test(field) ? word : inside(word);
    const test = type !== 'number' && valueTest({ kind: 'matches', field, pattern }, type);
    return test ? [{ field, test }] : [];
  });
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
        const { pattern } = predicate;
        return target.anywhere(searchesOf(fields, pattern), foldPattern(inside(pattern)));
      }
      default: {
        const test = valueTest(predicate, typeOfField(fields, predicate.field));
        return test ? target.field(predicate.field, test) : target.or([]);
      }
    }
  };
  return translate(root);
}
