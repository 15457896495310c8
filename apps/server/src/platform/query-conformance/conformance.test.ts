import { compileMatcher, parseQuery } from '@parapet/core';
import { createPostgresDatabase, describeWithPostgres } from '@parapet/testkit';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { commonFields } from './testdata/common-fields';
import type { Corpus } from './testdata/corpus';
import { listFields } from './testdata/list-fields';
import { ownFields } from './testdata/own-fields';
import { randomQueries } from './testdata/random-queries';
import { type Holder, holdInDuckDb, holdInSql } from './testdata/stores';

const letters = (indexes: number[]) =>
  indexes
    .map((index) => 'abcdefghij'[index])
    .sort()
    .join('');

function findInMemory({ records, fields }: Corpus, predicate) {
  const matches = compileMatcher(predicate, fields);
  return records.flatMap((record, index) => (matches(record) ? [index] : []));
}

function answersTheCases(corpus: Corpus, find) {
  it.each(corpus.cases)('answers %j with the records %j', async (query, expected) => {
    const predicate = typeof query === 'string' ? parseQuery(query, corpus) : query;
    expect(letters(await find(predicate))).toBe(expected);
  });
}

function conforms(corpus: Corpus, hold: (corpus: Corpus) => Promise<Holder>, randomCount: number) {
  let holder: Holder;
  beforeAll(async () => {
    holder = await hold(corpus);
  });
  afterAll(() => holder.close());

  answersTheCases(corpus, (predicate) => holder.find(predicate));

  it('agrees with the evaluator on random queries', { timeout: 120_000 }, async () => {
    const answers = new Set<string>();
    for (const query of randomQueries(corpus, randomCount)) {
      const predicate = parseQuery(query, corpus);
      const expected = letters(findInMemory(corpus, predicate));
      expect([query, letters(await holder.find(predicate))]).toEqual([query, expected]);
      answers.add(expected);
    }
    // Agreement on queries that all find everything, or nothing, would prove little.
    expect(answers.size).toBeGreaterThan(corpus.records.length * 2);
  });

  it('runs a query of as many words as the parser allows', async () => {
    const words = Array.from({ length: 499 }, (_, index) => `absent${index}`);
    const predicate = parseQuery(`not (${words.join(' or ')})`, corpus);
    expect(await holder.find(predicate)).toHaveLength(corpus.records.length);
  });
}

describe.each(Object.entries({ commonFields, listFields, ownFields }))(
  '%s in memory',
  (_, corpus) => {
    answersTheCases(corpus, (predicate) => findInMemory(corpus, predicate));
  },
);

for (const [name, corpus] of Object.entries({ commonFields, listFields })) {
  describe(`${name} in SQLite`, () => {
    conforms(corpus, () => holdInSql(corpus), 500);
  });
  describeWithPostgres(`${name} in PostgreSQL`, () => {
    conforms(corpus, async () => holdInSql(corpus, await createPostgresDatabase()), 500);
  });
}

describe.each(Object.entries({ commonFields, ownFields }))('%s in DuckDB', (_, corpus) => {
  conforms(corpus, holdInDuckDb, 80);
});
