import type { Command } from 'commander';
import { examples, listCommand, run } from '../definition';

const actions = (): Promise<typeof import('./actions')> => import('./actions');

export function defineAlert(program: Command): void {
  const alert = program
    .command('alert')
    .description('triage alerts')
    .addHelpText(
      'after',
      examples("alert list -q 'severity >= high'", 'alert close ID --verdict benign'),
    );
  listCommand(alert, 'list alerts, newest first')
    .option('--status <status>', 'open, acknowledged, closed or all (default: the unclosed)')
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
    .command('reopen')
    .description('reopen a closed alert')
    .argument('<id>')
    .action(run(async () => (await actions()).reopenAlert));
}
