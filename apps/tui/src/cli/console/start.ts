import { closest } from 'fastest-levenshtein';
import { findNamed, matchNames } from '../../console/match-names';
import type { Start } from '../../console/use-navigation';
import { VIEWS } from '../../screens/screens';
import { CommandError } from '../exit';

export function startAt(name: string, filter = ''): Start {
  const view = findNamed(VIEWS, name);
  if (view) return { view, filter };
  const names = VIEWS.map((one) => one.name);
  const meant = matchNames(VIEWS, name)[0]?.name ?? closest(name, names);
  throw new CommandError(
    `No view is called "${name}". Did you mean ${meant}? In the console, : lists them all.`,
  );
}
