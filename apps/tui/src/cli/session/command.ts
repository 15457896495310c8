import type { Command } from 'commander';
import { examples, run } from '../definition';

const actions = (): Promise<typeof import('./actions')> => import('./actions');

export function defineSession(program: Command): void {
  program
    .command('login')
    .description('sign in, and remember it for this server')
    .option('-u, --username <name>', 'who to sign in as')
    .option('--password', 'use a passphrase: asked for, or read from standard input')
    .addHelpText(
      'after',
      examples('login --server https://soc.example.com', 'login --username ada < passphrase.txt'),
    )
    .action(run(async () => (await actions()).logIn, { password: 'passphrase' }));
  program
    .command('logout')
    .description('end the sign-in that login stored')
    .action(run(async () => (await actions()).logOut));
  program
    .command('whoami')
    .description('show who you are signed in as')
    .action(run(async () => (await actions()).whoAmI));
}
