import type { PredicateTarget } from '@parapet/core';

/** Joined as a balanced tree, since a long chain would pass the stores' limits on depth. */
function join(conditions: string[], operator: 'AND' | 'OR'): string {
  const neutral = operator === 'AND' ? 'TRUE' : 'FALSE';
  const needed = conditions.filter((condition) => condition !== neutral);
  if (needed.length < 2) return needed[0] ?? neutral;
  const second = needed.splice(needed.length >> 1);
  return `(${join(needed, operator)} ${operator} ${join(second, operator)})`;
}

/** The logic of a predicate in any SQL. A test of NULL counts as false, so its negation is true. */
export const sqlLogic: Pick<PredicateTarget<string>, 'and' | 'or' | 'not'> = {
  and: (conditions) => join(conditions, 'AND'),
  or: (conditions) => join(conditions, 'OR'),
  not: (condition) => `(NOT COALESCE(${condition}, FALSE))`,
};
