import { Argument, type Command } from 'commander';
import { examples, run } from '../definition';

export const AREAS = ['sites', 'network', 'samples', 'memory', 'wallets', 'access'] as const;

export function defineStatus(program: Command): void {
  program
    .command('status')
    .description("show the dashboard's figures, or those of one area")
    .addArgument(new Argument('[area]', 'the page whose figures to show').choices(AREAS))
    .addHelpText('after', examples('status', 'status sites --json'))
    .action(run(async () => (await import('./actions')).showStatus));
}
