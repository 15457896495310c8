import type { FieldValue, Predicate, QueryFields } from '@parapet/core';

export type SampleRecord = Record<string, FieldValue>;

export interface Corpus {
  fields: QueryFields;
  /** Each is known by a letter: the first is `a`. */
  records: SampleRecord[];
  /** A query, or a predicate that no query spells, beside the letters of the records it finds. */
  cases: [string | Predicate, string][];
}
