import type { Command } from 'commander';
import { examples, listCommand, parseNumber, run } from '../definition';

const actions = (): Promise<typeof import('./actions')> => import('./actions');

export function defineToken(program: Command): void {
  const token = program
    .command('token')
    .description('create and revoke API tokens')
    .addHelpText('after', examples('token create --role viewer --name CI --days 90'));
  token
    .command('create')
    .description('create a token for one organisation; it is printed once')
    .requiredOption('--role <role>', 'viewer, analyst or admin')
    .option('--name <name>', 'what it is for')
    .option('--days <count>', 'how long it lasts (default: until revoked)', parseNumber)
    .action(run(async () => (await actions()).createToken, { expiresInDays: 'days' }));
  listCommand(token, 'list API tokens').action(run(async () => (await actions()).listTokens));
  token
    .command('revoke')
    .description('revoke a token')
    .argument('<id>')
    .action(run(async () => (await actions()).revoke));
}
