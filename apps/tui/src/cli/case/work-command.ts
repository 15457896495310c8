import type { Command } from 'commander';
import { examples } from '../definition';
import { verb } from './verb';

const work = (): Promise<typeof import('./work')> => import('./work');

export function defineWork(noun: Command): void {
  verb(
    noun,
    'note <case> <text>',
    'add a note; - reads it from standard input',
    ["case note 12 'Reset the password'", 'case note 12 - < findings.txt'],
    async () => (await work()).addNote,
  ).option('--at <time>', 'when it happened, such as 2027-03-28T14:30:00Z');
  verb(
    noun,
    'pin <case> <event>',
    'copy a stored event, by its event.id',
    ["case pin 12 ID --text 'The first sign-in'"],
    async () => (await work()).pin,
  ).option('--text <comment>', 'why it matters');
  verb(
    noun,
    'unpin <case> <event>',
    'take a pinned event off',
    ['case unpin 12 ID'],
    async () => (await work()).unpin,
  );
  const task = noun
    .command('task')
    .description('its tasks, each by its number in `case show`')
    .addHelpText('after', examples("case task add 12 'Rotate the keys'", 'case task done 12 1'));
  verb(
    task,
    'add <case> <title>',
    'add a task',
    ["case task add 12 'Rotate the keys' --owner me"],
    async () => (await work()).addTask,
  ).option('--owner <user>', 'a name, or "me"');
  verb(
    task,
    'done <case> <task>',
    'tick a task',
    ['case task done 12 1'],
    async () => (await work()).finishTask,
  ).option('--undo', 'untick it');
  verb(
    task,
    'assign <case> <task> <owner>',
    'give it to a user, or "" to nobody',
    ['case task assign 12 1 ada'],
    async () => (await work()).assignTask,
  );
  verb(
    task,
    'rm <case> <task>',
    'remove a task',
    ['case task rm 12 1'],
    async () => (await work()).removeTask,
  );
  verb(
    noun,
    'attach <case> <path...>',
    'attach files',
    ['case attach 12 screenshot.png auth.log'],
    async () => (await work()).attach,
  );
  verb(
    noun,
    'download <case> <attachment> <file>',
    'save an attachment, and check its hash',
    ['case download 12 auth.log copy.log'],
    async () => (await work()).download,
  );
  verb(
    noun,
    'verify <case> [attachment]',
    'hash the stored files again; status 1 if one differs',
    ['case verify 12'],
    async () => (await work()).verify,
  );
  verb(
    noun,
    'detach <case> <attachment>',
    "delete an attachment's bytes",
    ['case detach 12 screenshot.png'],
    async () => (await work()).detach,
  );
}
