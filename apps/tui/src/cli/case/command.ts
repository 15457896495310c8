import { Option, type Command } from 'commander';
import { commaSeparated, examples, listCommand, parseNumber, repeated, run } from '../definition';
import { verb } from './verb';
import { defineWork } from './work-command';

const actions = (): Promise<typeof import('./actions')> => import('./actions');
const work = (): Promise<typeof import('./work')> => import('./work');
const settings = (): Promise<typeof import('./settings')> => import('./settings');

function stating(command: Command): Command {
  return command
    .option('--description <text>', 'what it is about')
    .option('--severity <level>', 'info, low, medium, high or critical')
    .option('--classification <level>', 'unclassified, confidential, secret or top_secret')
    .option('--assignee <user>', 'a name, "me", or "" for nobody');
}

function defineLife(noun: Command): void {
  listCommand(noun, 'list cases, newest first')
    .option(
      '--status <status>',
      'open, investigating, contained, closed, merged or all (default: the unclosed)',
    )
    .addHelpText('after', examples('case list --status closed --limit 20'))
    .action(run(async () => (await actions()).listCases));
  verb(
    noun,
    'show <case>',
    'show a case with its tasks, timeline and files',
    ['case show 12'],
    async () => (await actions()).showCase,
  );
  stating(
    verb(
      noun,
      'add [title]',
      'open a case',
      ["case add 'Stolen password' --severity high --alert ID"],
      async () => (await actions()).addCase,
    ),
  ).option('--alert <id>', 'escalate this alert; may be repeated', commaSeparated);
  stating(
    verb(
      noun,
      'edit <case>',
      'change a case',
      ['case edit 12 --status contained --assignee ada'],
      async () => (await actions()).editCase,
    ),
  )
    .option('--title <title>', 'a new title')
    .option('--status <status>', 'investigating or contained')
    .option('--ticket <url>', 'the link of a ticket that you opened yourself, or "" for none')
    .option('--if-version <number>', 'refuse if it has changed since this version', parseNumber);
  verb(
    noun,
    'respond <case>',
    'say that you are working on it',
    ['case respond 12'],
    async () => (await actions()).respond,
  );
  verb(
    noun,
    'add-alert <case> <alert...>',
    'merge alerts into a case',
    ['case add-alert 12 ID'],
    async () => (await actions()).addAlerts,
  );
  verb(
    noun,
    'rm-alert <case> <alert>',
    'take an alert out',
    ['case rm-alert 12 ID'],
    async () => (await actions()).removeAlert,
  );
  verb(
    noun,
    'merge <case> <into>',
    'move all that a case holds into another',
    ['case merge 14 12'],
    async () => (await actions()).merge,
  );
  verb(
    noun,
    'close <case>',
    'close a case, and its alerts',
    ["case close 12 --verdict benign --summary 'A planned test'"],
    async () => (await actions()).closeCase,
  )
    .requiredOption('--verdict <verdict>', 'true, false or benign')
    .requiredOption('--summary <text>', 'what happened, and what was done')
    .option('--keep-alerts', 'leave its alerts as they are');
  verb(
    noun,
    'reopen <case>',
    'reopen a closed case',
    ['case reopen 12'],
    async () => (await actions()).reopen,
  );
  verb(
    noun,
    'ticket <case>',
    'open a ticket by the webhook',
    ['case ticket 12'],
    async () => (await actions()).openTicket,
  ).option('--again', 'though an earlier request may have opened one');
  verb(
    noun,
    'report <case> [file]',
    'write its report, as Markdown',
    ['case report 12 report.md'],
    async () => (await work()).report,
  );
}

function defineSettings(noun: Command): void {
  const deadlines = verb(
    noun,
    'deadlines',
    'show or set the response deadlines',
    ['case deadlines', 'case deadlines --critical 30 --high 240'],
    async () => (await settings()).deadlines,
  );
  for (const level of ['critical', 'high', 'medium', 'low', 'info'])
    deadlines.option(`--${level} <minutes>`, `for ${level} severity`, parseNumber);
  verb(
    noun,
    'webhook',
    'show or set the webhook that opens tickets',
    ['case webhook', 'case webhook --preset generic --url https://tickets.example.com/new'],
    async () => (await settings()).webhook,
  )
    .addOption(
      new Option('--preset <name>', 'start from a template').choices(['jira', 'github', 'generic']),
    )
    .option('--url <url>', 'where to post')
    .option('--header <header>', '"Name: value"; may be repeated', repeated)
    .option('--body <file>', 'a file that holds the JSON template, or -')
    .option('--key-at <path>', "where in the reply the ticket's key is")
    .option('--link-at <path>', 'where its link is, or an address with {{key}}')
    .option('--remove', 'remove the webhook');
}

export function defineCase(program: Command): void {
  const noun = program
    .command('case')
    .description('investigate alerts in cases')
    .addHelpText(
      'after',
      examples(
        'case add --alert ID --assignee me',
        "case note 12 'Reset the password'",
        "case close 12 --verdict true --summary 'A stolen password, now changed'",
      ),
    );
  defineLife(noun);
  defineWork(noun);
  defineSettings(noun);
}
