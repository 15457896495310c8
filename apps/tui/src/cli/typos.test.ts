import { expect, it } from 'vitest';
import { createProgram } from './program';
import { typoIn } from './typos';

const program = createProgram();
const everyCommand = (command) => command.commands.flatMap((each) => [each, ...everyCommand(each)]);

it.each([
  ['alerts', 'alert'],
  ['alert clsoe', 'close'],
  ['site delete', 'rm'],
  ['token delete', 'revoke'],
  ['search', 'hunt'],
  ['add website', 'site add'],
])('takes "%s" for %s', (typed, meant) => {
  expect(typoIn(program, typed.split(' '))).toContain(`(Did you mean ${meant}?)`);
});

it.each(['alert ls', 'hunt lsit', 'backup nightly', 'backup ./lsit', 'xylophone'])(
  'suggests nothing for "%s"',
  (typed) => expect(typoIn(program, typed.split(' '))).toBeUndefined(),
);

it('has no option that a shared one would swallow', () => {
  const shared = program.options.flatMap(({ long, short }) => [long, short]).filter(Boolean);
  const swallowed = everyCommand(program).flatMap((command) =>
    command.options
      .filter(({ long, short }) => shared.includes(long) || shared.includes(short))
      .map(({ flags }) => `${command.name()} ${flags}`),
  );
  expect(swallowed).toEqual([]);
});
