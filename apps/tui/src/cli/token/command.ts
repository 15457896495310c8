import type { Command } from 'commander';
import { examples, listCommand, parseNumber, run } from '../definition';

const actions = (): Promise<typeof import('./actions')> => import('./actions');

export function defineToken(program: Command): void {
  const token = program
    .command('token')
    .description('create and revoke API tokens')
    .addHelpText('after', examples('token create --role viewer --name CI --expires 90'));
  token
    .command('create')
    .alias('add')
    .description('create a token for one organisation; it is printed once')
    .requiredOption('--role <role>', 'viewer, analyst, admin, or ingest to send events only')
    .option('--name <name>', 'what it is for')
    .option('--expires <days>', 'how long it lasts (default: until revoked)', parseNumber)
    .addHelpText('after', examples('token create --role ingest --name web-1'))
    .action(run(async () => (await actions()).createToken, { expiresInDays: 'expires' }));
  listCommand(token, 'list API tokens')
    .addHelpText('after', examples('token list -q role:admin'))
    .action(run(async () => (await actions()).listTokens));
  token
    .command('revoke')
    .alias('rm')
    .description('revoke a token')
    .argument('<id>', 'in `parapet token list`')
    .addHelpText('after', examples('token revoke ID'))
    .action(run(async () => (await actions()).revoke));
}
