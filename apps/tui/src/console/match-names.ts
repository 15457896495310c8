import fuzzysort from 'fuzzysort';

export interface Named {
  name: string;
  aliases?: readonly string[];
  about: string;
}

const namesOf = ({ name, aliases = [] }: Named): string[] => [name, ...aliases];

export function findNamed<One extends Named>(all: readonly One[], typed: string): One | undefined {
  return all.find((one) => namesOf(one).includes(typed.toLowerCase()));
}

/** Best first: the whole name, its beginning, its letters in order, then a word of what it is about. */
export function matchNames<One extends Named>(all: readonly One[], typed: string): One[] {
  const wanted = typed.toLowerCase();
  const exact = findNamed(all, wanted);
  const fuzzy = fuzzysort.go(wanted, all, {
    key: (one) => namesOf(one).join(' '),
    limit: 0,
    threshold: 0.2,
  });
  return [
    ...new Set([
      ...(exact ? [exact] : []),
      ...all.filter(({ name }) => name.startsWith(wanted)),
      ...all.filter(({ aliases }) => aliases?.some((alias) => alias.startsWith(wanted))),
      ...fuzzy.map(({ obj }) => obj),
      ...all.filter(({ about }) => about.toLowerCase().includes(wanted)),
    ]),
  ];
}
