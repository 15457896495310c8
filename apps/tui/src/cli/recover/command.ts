import type { Command } from 'commander';
import { DEFAULT_PORT, examples, parsePort, run } from '../definition';

export function defineRecover(program: Command): void {
  program
    .command('recover')
    .description("on the server's host: let a locked-out user back in")
    .argument('<name>', 'the user')
    .option('--data <dir>', "the server's data folder (env: PARAPET_DATA)")
    .option('--port <port>', "the server's port, for the link", parsePort, DEFAULT_PORT)
    .addHelpText('after', examples('recover ada --data /var/lib/parapet'))
    .action(run(async () => (await import('./actions')).recover));
}
