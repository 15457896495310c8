import type { Command } from 'commander';
import { nearest } from './nearest';

/** What other programs call our verbs. The first of ours that the noun has is the one meant. */
const SYNONYMS = [
  ['rm', 'revoke', 'terminate', 'delete', 'del', 'remove'],
  ['add', 'create', 'new'],
  ['show', 'get', 'view', 'describe', 'info'],
  ['edit', 'set', 'update', 'change'],
  ['close', 'resolve'],
  ['hunt', 'search', 'query'],
  ['site', 'website', 'websites', 'monitor'],
  ['ioc', 'indicator', 'indicators'],
  ['org', 'organisation', 'organization'],
  ['login', 'signin', 'auth'],
];

export const subcommand = (parent: Command, word: string): Command | undefined =>
  parent.commands.find((each) => each.name() === word || each.aliases().includes(word));

function meant(parent: Command, word: string): Command | undefined {
  const names = parent.commands.map((each) => each.name());
  const synonym = SYNONYMS.find((all) => all.includes(word))?.find((name) => names.includes(name));
  return subcommand(parent, word) ?? subcommand(parent, synonym ?? nearest(word, names) ?? '');
}

/** For `parapet list alerts`. */
function verbFirst(program: Command, [verb = '', noun = '']: string[]): string | undefined {
  const parent = meant(program, noun);
  const child = parent && meant(parent, verb);
  return child && `${parent.name()} ${child.name()}`;
}

/** What is wrong with the words that name a command, where there is a likely correction. */
export function typoIn(program: Command, words: string[]): string | undefined {
  let parent = program;
  for (const word of words) {
    if (parent.commands.length === 0 || word === 'help') return undefined;
    const known = subcommand(parent, word);
    if (known) {
      parent = known;
      continue;
    }
    if (parent.registeredArguments.length > 0) {
      // `backup lst` would write a backup to a file of that name.
      const verb = /^[a-z]+$/.test(word) ? meant(parent, word)?.name() : undefined;
      return (
        verb && `unknown command '${word}'\n(Did you mean ${verb}? For a file, write ./${word})`
      );
    }
    const correction =
      (parent === program ? verbFirst(program, words) : undefined) ?? meant(parent, word)?.name();
    return correction && `unknown command '${word}'\n(Did you mean ${correction}?)`;
  }
  return undefined;
}
