import type { Command } from 'commander';
import { examples, listCommand, listOptions, parseNumber, run } from '../definition';

const actions = (): Promise<typeof import('./actions')> => import('./actions');
const triage = (): Promise<typeof import('./triage')> => import('./triage');

const STATUSES = 'open, acknowledged, closed, suppressed or all (default: the unclosed)';
const REGIONS = 'europe, americas, middle_east, asia, africa or oceania';
const ASSIGNED = ['--assigned <whom>', 'me or nobody'] as const;

function triageCommand(alert: Command, name: string, description: string): Command {
  return alert
    .command(name)
    .description(description)
    .argument('[ids...]', 'in `parapet alert list`')
    .option('-q, --query <query>', 'in place of ids: all that match')
    .option('--status <status>', 'with --query: as for list')
    .option(...ASSIGNED)
    .option('--if-version <number>', 'refuse if someone has changed the alert since', parseNumber);
}

export function defineAlert(program: Command): void {
  const alert = program
    .command('alert')
    .description('triage alerts')
    .addHelpText(
      'after',
      examples(
        "alert list -q 'severity >= high'",
        'alert close ID --verdict benign',
        "alert assign -q 'hosts:web-1' --to me",
      ),
    );
  listCommand(alert, 'list alerts, newest first')
    .option('--status <status>', STATUSES)
    .option('--region <region>', REGIONS)
    .option(...ASSIGNED)
    .addHelpText(
      'after',
      examples(
        "alert list -q 'severity >= high' --assigned nobody",
        'alert list --status closed --sort -count --limit 20',
      ),
    )
    .action(run(async () => (await actions()).listAlerts));
  alert
    .command('show')
    .description('show an alert with its evidence and recommendations')
    .argument('<id>', 'in `parapet alert list`')
    .addHelpText('after', examples('alert show ID'))
    .action(run(async () => (await actions()).showAlert));
  listOptions(alert.command('groups').description('count alerts by something that they share'))
    .option(
      '--by <field>',
      'detector, host, user, source, category or severity (default: detector)',
    )
    .option('--status <status>', STATUSES)
    .option(...ASSIGNED)
    .addHelpText('after', examples('alert groups --by host'))
    .action(run(async () => (await actions()).listGroups));
  triageCommand(alert, 'ack', 'say that you are looking into alerts')
    .alias('acknowledge')
    .addHelpText('after', examples('alert ack ID', "alert ack -q 'hosts:web-1'"))
    .action(run(async () => (await triage()).acknowledge));
  triageCommand(alert, 'close', 'close alerts with a verdict')
    .requiredOption('--verdict <verdict>', 'true, false or benign')
    .option('-m, --message <text>', 'a comment')
    .addHelpText('after', examples("alert close ID --verdict benign -m 'Our own scanner'"))
    .action(run(async () => (await triage()).close, { comment: 'message' }));
  triageCommand(alert, 'reopen', 'reopen closed or suppressed alerts')
    .addHelpText('after', examples('alert reopen ID'))
    .action(run(async () => (await triage()).reopen));
  triageCommand(alert, 'assign', 'give alerts to someone')
    .requiredOption('--to <user>', "a user's name, me or nobody")
    .addHelpText(
      'after',
      examples('alert assign ID --to ada', "alert assign -q 'hosts:web-1' --to me"),
    )
    .action(run(async () => (await triage()).assign, { assignee: 'to' }));
  alert
    .command('assignees')
    .description('list the users to whom alerts can be given')
    .option('--classification <level>', 'those who may see this (default: unclassified)')
    .addHelpText('after', examples('alert assignees --classification secret'))
    .action(run(async () => (await actions()).listAssignees));
  triageCommand(alert, 'comment', 'add a comment to alerts')
    .requiredOption('-m, --message <text>', 'the comment')
    .addHelpText('after', examples("alert comment ID -m 'Asked the owner'"))
    .action(run(async () => (await triage()).addComment, { comment: 'message' }));
  alert
    .command('countries')
    .description('count alerts by the region and country of their outside address')
    .option('--status <status>', STATUSES)
    .option('--region <region>', REGIONS)
    .option('-q, --query <query>', 'only those that match a query')
    .addHelpText('after', examples('alert countries --region europe'))
    .action(run(async () => (await actions()).countByCountry));
  alert
    .command('forecast')
    .description('show how many alerts to expect, with the backtest')
    .addHelpText('after', examples('alert forecast'))
    .action(run(async () => (await actions()).showForecast));
  alert
    .command('trends')
    .description('compare the last days with the days before, by category and detector')
    .option('--days <count>', 'the length of the period (default: 7)', parseNumber)
    .addHelpText('after', examples('alert trends --days 30'))
    .action(run(async () => (await actions()).showTrends));
}
