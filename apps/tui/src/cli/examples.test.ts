import { expect, it } from 'vitest';
import { createProgram } from './program';

const everyCommand = (parent) => parent.commands.flatMap((each) => [each, ...everyCommand(each)]);
const pathOf = (command) =>
  command.parent.parent ? `${pathOf(command.parent)} ${command.name()}` : command.name();

function examplesOf(command) {
  let help = '';
  command.emit('afterHelp', { command, write: (text) => (help += `${text}\n`) });
  return [...help.matchAll(/^ {2}\$ (?:.*\| )?parapet (.*)$/gm)].map(([, line]) => line);
}

/** What a shell would hand to the program. */
function wordsOf(line) {
  const words = line.match(/(?:'[^']*'|"[^"]*"|[^\s'"])+/g);
  const end = words.findIndex((word) => ['|', '<', '>'].includes(word));
  return words
    .slice(0, end < 0 ? undefined : end)
    .map((word) => word.replace(/'([^']*)'|"([^"]*)"/g, '$1$2'));
}

const program = createProgram();
const commands = everyCommand(program);

let lastRun;
for (const command of [program, ...commands]) {
  const isGroup = command.commands.length > 0 && command.registeredArguments.length === 0;
  if (!isGroup) command.action(() => (lastRun = pathOf(command)));
  command.configureOutput({ writeErr() {} });
}

/** The command that a line would run. It throws where the program would refuse the line. */
function commandOf(line) {
  lastRun = undefined;
  program.parse(wordsOf(line), { from: 'user' });
  return lastRun;
}

it('gives every command an example of itself, and every example parses', () => {
  const faults = [];
  for (const command of [program, ...commands]) {
    const path = command.parent ? pathOf(command) : '';
    const reached = examplesOf(command).map((line) => {
      try {
        return commandOf(line);
      } catch (error) {
        faults.push(`${line}: ${error.message}`);
      }
    });
    if (!reached.some((each) => each?.startsWith(path))) faults.push(`${path}: no example`);
  }
  expect(faults).toEqual([]);
});

it.each(['alert close ID', 'alert list --stats open', 'site show one two', 'status moon'])(
  'would notice an example such as %s',
  (line) => expect(() => commandOf(line)).toThrow(/^error: /),
);

it('spells the common verbs alike', () => {
  const COMMON = {
    ls: 'list',
    get: 'show',
    new: 'add',
    update: 'edit',
    delete: 'rm',
    remove: 'rm',
  };
  const faults = commands.filter(
    (command) =>
      command.name() in COMMON || (command.name() === 'list' && !command.aliases().includes('ls')),
  );
  expect(faults.map(pathOf)).toEqual([]);
});

it('describes each command in a phrase that starts small and has no full stop', () => {
  expect(commands.filter((each) => !/^[a-z].*[^.]$/.test(each.description())).map(pathOf)).toEqual(
    [],
  );
});

it('lets no option hide behind a shared one, and gives a letter one meaning', () => {
  const shared = program.options.flatMap(({ short, long }) => [short, long]).filter(Boolean);
  const meanings = new Map();
  const faults = [];
  for (const command of commands) {
    for (const { short, long } of command.options) {
      if (short && !meanings.has(short)) meanings.set(short, long);
      const differs = short && meanings.get(short) !== long;
      if (differs || shared.includes(short) || shared.includes(long))
        faults.push(`${pathOf(command)} ${long}`);
    }
  }
  expect(faults).toEqual([]);
});
