import { distance } from 'fastest-levenshtein';

const sortedLetters = (word: string): string => word.split('').toSorted().join('');

/** The known word that a typed one is a slip of, if any. */
export function nearest(typed: string, known: readonly string[]): string | undefined {
  const word = typed.toLowerCase();
  const slips = (name: string): number => {
    const edits = distance(word, name);
    // Two letters in each other's place are one slip of the fingers.
    return edits === 2 && sortedLetters(word) === sortedLetters(name) ? 1 : edits;
  };
  return known
    .map((name) => ({ name, slips: slips(name.toLowerCase()) }))
    .filter((candidate) => candidate.slips <= (word.length > 5 ? 2 : 1))
    .toSorted((a, b) => a.slips - b.slips)[0]?.name;
}
