/** How a field's values compare. `keyword` matches whole values, `text` also matches inside them. */
export type FieldType = 'keyword' | 'text' | 'number' | 'boolean' | 'time' | 'ip';

/** A value with wildcards, already unescaped: strings are literal. */
export type Pattern = readonly (string | { wildcard: 'any' | 'one' })[];

export type Comparison = '<' | '<=' | '>' | '>=';

/**
 * The one form of a condition. Queries parse to it; it is evaluated in memory or compiled for a
 * store. Text compares in any case. A list-valued field matches when any of its items does, and a
 * test of an absent field is false, so its negation is true.
 */
export type Predicate =
  | { kind: 'all' }
  | { kind: 'and' | 'or'; of: readonly Predicate[] }
  | { kind: 'not'; of: Predicate }
  | { kind: 'anywhere'; pattern: Pattern }
  | { kind: 'exists'; field: string }
  | { kind: 'equals'; field: string; value: string }
  | { kind: 'matches'; field: string; pattern: Pattern }
  | { kind: 'compare'; field: string; operator: Comparison; value: string }
  | { kind: 'within'; field: string; cidr: string };
