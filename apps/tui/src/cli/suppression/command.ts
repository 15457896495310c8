import type { Command } from 'commander';
import { examples, listCommand, parseMinutes, run } from '../definition';

const actions = (): Promise<typeof import('./actions')> => import('./actions');
const FIELD_NAMES = { q: 'query', alertId: 'alert', expiresAt: ['for', 'until'] };

const withSubject = (command: Command): Command =>
  command
    .option('-q, --query <query>', 'the alerts to hide')
    .option('--alert <id>', 'alerts like this one, unless a query is given');

const withExpiry = (command: Command): Command =>
  command
    .option('--for <length>', 'from now, such as 90m, 12h or 30d', parseMinutes)
    .option('--until <time>', 'in place of --for, such as 2030-01-31 or 2030-01-31T09:00Z');

export function defineSuppression(program: Command): void {
  const noun = program
    .command('suppression')
    .description('hide expected alerts for a time')
    .addHelpText(
      'after',
      examples(
        "suppression preview -q 'source:198.51.100.7'",
        "suppression add --alert ID --reason 'Our own scanner' --for 30d",
      ),
    );
  withSubject(noun.command('preview').description('show what a suppression would have hidden'))
    .addHelpText('after', examples('suppression preview --alert ID'))
    .action(run(async () => (await actions()).previewSuppression, FIELD_NAMES));
  const add = noun
    .command('add')
    .description('add a suppression, which also hides the active alerts that match');
  withExpiry(withSubject(add))
    .requiredOption('--reason <text>', 'why these alerts are expected')
    .addHelpText(
      'after',
      examples("suppression add -q 'source:198.51.100.7' --reason 'Our own scanner' --for 30d"),
    )
    .action(run(async () => (await actions()).addSuppression, FIELD_NAMES));
  withExpiry(noun.command('extend').description('give an active suppression a later expiry'))
    .argument('<id>', 'in `parapet suppression list`')
    .addHelpText('after', examples('suppression extend ID --for 90d'))
    .action(run(async () => (await actions()).extendSuppression, FIELD_NAMES));
  listCommand(noun, 'list the suppressions, with how much each has hidden')
    .addHelpText('after', examples('suppression list'))
    .action(run(async () => (await actions()).listSuppressions));
  noun
    .command('show')
    .description('show a suppression and what it has hidden')
    .argument('<id>', 'in `parapet suppression list`')
    .addHelpText('after', examples('suppression show ID'))
    .action(run(async () => (await actions()).showSuppression));
  noun
    .command('rm')
    .description('end a suppression now')
    .argument('<id>', 'in `parapet suppression list`')
    .addHelpText('after', examples('suppression rm ID'))
    .action(run(async () => (await actions()).endSuppression));
}
