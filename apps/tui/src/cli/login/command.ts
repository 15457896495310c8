import { Option, type Command } from 'commander';
import { examples, run } from '../definition';

const actions = (): Promise<typeof import('./actions')> => import('./actions');

export function defineLogin(program: Command): void {
  program
    .command('login')
    .description('sign in by QR code, and remember it for this server')
    .option('-u, --username <name>', 'who to sign in as')
    .option('--password', 'use a passphrase: asked for, or read from standard input')
    .addOption(
      new Option('--code <code>', 'with a passphrase: a one-time or recovery code').implies({
        password: true,
      }),
    )
    .addHelpText(
      'after',
      examples(
        'login --server https://soc.example.com',
        'login --password --username ada < passphrase.txt',
      ),
    )
    .action(
      run(async () => (await actions()).logIn, {
        password: 'passphrase',
        polipusUserId: 'username',
      }),
    );
  program
    .command('logout')
    .description('end the sign-in that login stored')
    .addHelpText('after', examples('logout --server prod'))
    .action(run(async () => (await actions()).logOut));
  program
    .command('whoami')
    .description('show who you are signed in as')
    .addHelpText('after', examples('whoami --json'))
    .action(run(async () => (await actions()).whoAmI));
}
