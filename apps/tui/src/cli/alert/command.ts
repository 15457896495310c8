import type { Command } from 'commander';
import { examples, listCommand, run } from '../definition';

const actions = (): Promise<typeof import('./actions')> => import('./actions');

const STATUSES = 'open, acknowledged, closed or all (default: the unclosed)';
const REGIONS = 'europe, americas, middle_east, asia, africa or oceania';

export function defineAlert(program: Command): void {
  const alert = program
    .command('alert')
    .description('triage alerts')
    .addHelpText(
      'after',
      examples("alert list -q 'severity >= high'", 'alert close ID --verdict benign'),
    );
  listCommand(alert, 'list alerts, newest first')
    .option('--status <status>', STATUSES)
    .option('--region <region>', REGIONS)
    .action(run(async () => (await actions()).listAlerts));
  alert
    .command('show')
    .description('show an alert with its evidence and recommendations')
    .argument('<id>')
    .action(run(async () => (await actions()).showAlert));
  alert
    .command('ack')
    .alias('acknowledge')
    .description('say that you are looking into an alert')
    .argument('<id>')
    .action(run(async () => (await actions()).acknowledgeAlert));
  alert
    .command('close')
    .description('close an alert with a verdict')
    .argument('<id>')
    .requiredOption('--verdict <verdict>', 'true, false or benign')
    .action(run(async () => (await actions()).closeAlert));
  alert
    .command('countries')
    .description('count alerts by the region and country of their outside address')
    .option('--status <status>', STATUSES)
    .option('--region <region>', REGIONS)
    .option('-q, --query <query>', 'only those that match a query')
    .action(run(async () => (await actions()).countByCountry));
  alert
    .command('forecast')
    .description('show how many alerts to expect, with the backtest')
    .action(run(async () => (await actions()).showForecast));
  alert
    .command('reopen')
    .description('reopen a closed alert')
    .argument('<id>')
    .action(run(async () => (await actions()).reopenAlert));
}
