import type { Command } from 'commander';
import { examples, listCommand, run } from '../definition';

const actions = (): Promise<typeof import('./actions')> => import('./actions');

export function defineUser(program: Command): void {
  const user = program
    .command('user')
    .description('invite and list users')
    .addHelpText('after', examples('user add ada --role analyst --org Acme'));
  user
    .command('add')
    .description('invite a user; prints the link with which they choose a passphrase')
    .argument('<name>', 'the name that they will sign in with')
    .requiredOption('--role <role>', 'viewer, analyst or admin')
    .action(run(async () => (await actions()).addUser));
  listCommand(user, "list the organisation's users").action(
    run(async () => (await actions()).listUsers),
  );
}
