import type { Command } from 'commander';
import { examples, listCommand, run } from '../definition';

const actions = (): Promise<typeof import('./actions')> => import('./actions');

export function defineSession(program: Command): void {
  const session = program
    .command('session')
    .description('list and end open sessions')
    .addHelpText('after', examples("session list -q 'riskScore >= 50'", 'session terminate ID'));
  listCommand(session, "list the organisation's sessions for an admin, else your own")
    .addHelpText('after', examples("session list -q 'riskScore >= 50'"))
    .action(run(async () => (await actions()).listSessions));
  session
    .command('terminate')
    .alias('rm')
    .description('end a session at once')
    .argument('<id>', 'in `parapet session list`')
    .addHelpText('after', examples('session terminate ID'))
    .action(run(async () => (await actions()).terminate));
}
