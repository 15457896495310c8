import type { Command } from 'commander';
import { examples, listCommand, run } from '../definition';

export function defineAttempt(program: Command): void {
  const attempt = program
    .command('attempt')
    .description('list attempts to sign in')
    .addHelpText('after', examples('attempt list -q success:false --limit 20'));
  listCommand(attempt, 'list attempts to sign in, newest first')
    .addHelpText('after', examples('attempt list -q success:false --limit 20'))
    .action(run(async () => (await import('./actions')).listAttempts));
}
