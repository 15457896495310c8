import { EVENT_FIELDS, parseQuery, QueryError, type Predicate } from '@parapet/core';

const MAX_VALUES = 5;

function valuesOf(predicate: Predicate): string[] {
  switch (predicate.kind) {
    case 'and':
    case 'or':
      return predicate.of.flatMap(valuesOf);
    case 'equals':
      return [predicate.value];
    case 'within':
      return [predicate.cidr];
    case 'anywhere':
    case 'matches':
      return predicate.pattern.filter((part) => typeof part === 'string');
    default:
      return [];
  }
}

/** The first few values that a hunt looks for, leaving out those that it excludes. */
export function soughtValues(q: string): string[] {
  try {
    const values = valuesOf(parseQuery(q, { fields: EVENT_FIELDS, now: new Date() }));
    return [...new Set(values.map((value) => value.trim()).filter(Boolean))].slice(0, MAX_VALUES);
  } catch (error) {
    // The list of results shows what is wrong with the query.
    if (error instanceof QueryError) return [];
    throw error;
  }
}
