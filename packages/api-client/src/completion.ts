import { MEASURES, PIPE_NAMES, quoteFieldName, quoteQueryValue, splitHunt } from '@parapet/core';

/** What is being typed just before the caret. `start` is where a completion replaces from. */
export type TypingPlace = { start: number; typed: string } & (
  { wants: 'field' | 'name' | 'pipe' | 'measure' } | { wants: 'value'; field: string }
);

export interface Completion {
  label: string;
  detail?: string;
  /** What stands in place of the typed part. */
  text: string;
}

const MOST_COMPLETIONS = 10;
// A query is up to 10,000 characters, and these expressions try every start.
const LOOKED_BACK = 300;
const FIELD = String.raw`([\w.@-]+)`;
const OPEN_VALUE = String.raw`("[^"]*|[^\s()"]*)$`;
const VALUE = new RegExp(`${FIELD}:\\s*${OPEN_VALUE}`);
const LISTED_VALUE = new RegExp(`${FIELD}:\\((?:[^()]*\\s(?:or|and)\\s+)?${OPEN_VALUE}`, 'i');

const PIPE_HINTS: Record<string, string> = {
  stats: 'stats count, dc(user.name) by source.ip',
  top: 'The commonest values of a field',
  rare: 'The least common values of a field',
  sort: 'sort -field',
  head: 'Only the first few',
};

export function placeAt(before: string): TypingPlace | undefined {
  const at = (typed: string): { start: number; typed: string } => ({
    start: before.length - typed.length,
    typed,
  });
  const near = before.slice(-LOOKED_BACK);
  const [word = ''] = /[\w.@][\w.@-]*$/.exec(near) ?? [];
  if (splitHunt(before).pipes) {
    const earlier = near.slice(near.lastIndexOf('|') + 1, near.length - word.length);
    if (!earlier.trim()) return { ...at(word), wants: 'pipe' };
    if (/^\s*head\b|\bas\s+$/i.test(earlier)) return undefined;
    const measures = /^\s*stats\b/i.test(earlier) && !/\bby\b|\($/i.test(earlier);
    return { ...at(word), wants: measures ? 'measure' : 'name' };
  }
  const [, field, value = ''] = LISTED_VALUE.exec(near) ?? VALUE.exec(near) ?? [];
  if (field) return { ...at(value), typed: value.replace(/^"/, ''), wants: 'value', field };
  const isQuoted = before.replace(/\\./g, '').split('"').length % 2 === 0;
  return word && !isQuoted ? { ...at(word), wants: 'field' } : undefined;
}

/** Those that begin with what was typed come before those that only hold it. */
function matching(names: readonly string[], typed: string): string[] {
  const place = (name: string): number => name.toLowerCase().indexOf(typed.toLowerCase());
  return [
    ...names.filter((name) => place(name) === 0),
    ...names.filter((name) => place(name) > 0),
  ].slice(0, MOST_COMPLETIONS);
}

/** `known` are fields or, where a value is wanted, values. */
export function completionsAt(place: TypingPlace, known: readonly string[]): Completion[] {
  const of = (names: readonly string[], text: (name: string) => string): Completion[] =>
    matching(names, place.typed).map((label) => ({ label, text: text(label) }));
  switch (place.wants) {
    case 'pipe':
      return of(PIPE_NAMES, (name) => `${name} `).map((one) => ({
        ...one,
        detail: PIPE_HINTS[one.label],
      }));
    case 'measure':
      return of([...MEASURES, 'by'], (name) => (/count|by/.test(name) ? `${name} ` : `${name}(`));
    case 'name':
      return of(known, quoteFieldName);
    case 'field':
      return of(known, (name) => `${quoteFieldName(name)}:`);
    case 'value':
      return of(known, (value) => `${quoteQueryValue(value)} `);
  }
}

/** The hunt for the commonest recent values that begin with what was typed. */
export function valuesQuery(field: string, typed: string): string {
  const name = quoteFieldName(field);
  return `${name}:${typed.replace(/[\\()":<>|*{} ]/g, '\\$&')}* | head 5000 | top 30 ${name}`;
}
