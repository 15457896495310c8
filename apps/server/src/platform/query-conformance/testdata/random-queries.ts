import { parseQuery, QueryError } from '@parapet/core';
import fc from 'fast-check';
import type { Corpus } from './corpus';

const escaped = (text: string): string => text.replace(/[\\():<>"*| ]/g, '\\$&').replace('\n', '*');

function parses(query: string, { fields }: Corpus): boolean {
  try {
    return Boolean(parseQuery(query, { fields }));
  } catch (error) {
    if (error instanceof QueryError) return false;
    throw error;
  }
}

/** Valid queries made of the corpus's own values, whole and in pieces, so that many find something. */
export function randomQueries(corpus: Corpus, count: number): string[] {
  const entries = corpus.records
    .flatMap((record) => Object.entries(record))
    .flatMap(([field, value]) => [value].flat().map((item) => ({ field, text: String(item) })));
  const term = fc
    .tuple(
      fc.constantFrom(...entries),
      fc.constantFrom(...entries),
      fc.constantFrom(':', ':', ':', '<', '<=', '>', '>=', undefined),
      fc.nat(12),
      fc.nat(130),
    )
    .chain(([{ field, text }, stranger, operator, cut, prefix]) => {
      const characters = Array.from(text);
      const head = escaped(characters.slice(0, cut).join(''));
      const tail = escaped(characters.slice(cut + 1).join(''));
      const [whole, other] = [escaped(text), escaped(stranger.text)];
      const values = [whole, whole.toUpperCase(), other, head, `${head}*${tail}`, `*${tail}`];
      return fc
        .constantFrom(...values, `${whole}/${prefix}`, `${whole}/${prefix % 33}`)
        .map((value) => (operator ? `${escaped(field)} ${operator} ${value}` : value));
    })
    .filter((query) => query !== '' && parses(query, corpus));
  const { query } = fc.letrec<{ query: string }>((tie) => ({
    query: fc.oneof(
      { maxDepth: 2 },
      term,
      tie('query').map((inner) => `not ${inner}`),
      fc
        .tuple(tie('query'), fc.constantFrom('and', 'or', 'or'), tie('query'))
        .map((parts) => `(${parts.join(' ')})`),
    ),
  }));
  return fc.sample(query, { seed: 5, numRuns: count, unbiased: true });
}
