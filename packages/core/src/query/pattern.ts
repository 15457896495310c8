import type { Pattern } from './predicate';

export const ANY = { wildcard: 'any' } as const;

/** Lower case, one character for one and whatever its neighbours, so that every store can agree. */
export function foldCase(text: string): string {
  if (!/[İΣς]/.test(text)) return text.toLowerCase();
  return text.replaceAll('İ', 'i').toLowerCase().replaceAll('ς', 'σ');
}

export function foldPattern(pattern: Pattern): Pattern {
  return pattern.map((part) => (typeof part === 'string' ? foldCase(part) : part));
}

export function isAny(part: Pattern[number] | undefined): boolean {
  return typeof part === 'object' && part.wildcard === 'any';
}

/** The same pattern, found anywhere in a value. */
export function inside(pattern: Pattern): Pattern {
  return [...(isAny(pattern[0]) ? [] : [ANY]), ...pattern, ...(isAny(pattern.at(-1)) ? [] : [ANY])];
}

/** The text of a pattern that has no wildcard. */
export function literalOf(pattern: Pattern): string | undefined {
  return pattern.every((part) => typeof part === 'string') ? pattern.join('') : undefined;
}

/** A regular expression for each stretch between `any` wildcards. None has a repetition. */
export function patternStretches(pattern: Pattern): string[] {
  const stretches = [''];
  for (const part of pattern) {
    if (isAny(part)) stretches.push('');
    else if (typeof part === 'object') stretches[stretches.length - 1] += '.';
    else stretches[stretches.length - 1] += part.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  }
  return stretches;
}

/** The earliest place of each stretch is always the best, so matching never goes back. */
export function patternMatcher(pattern: Pattern): (text: string) => boolean {
  const literal = literalOf(pattern);
  if (literal !== undefined) return (text) => text === literal;
  const stretches = patternStretches(pattern);
  const searches = stretches.flatMap((stretch, index) => {
    const anchored = `${index === 0 ? '^' : ''}${stretch}${index === stretches.length - 1 ? '$' : ''}`;
    return stretch ? [new RegExp(anchored, 'gsu')] : [];
  });
  return (text) => {
    let from = 0;
    return searches.every((search) => {
      search.lastIndex = from;
      const found = search.test(text);
      from = search.lastIndex;
      return found;
    });
  };
}
