import type { Command } from 'commander';
import { examples, run } from '../definition';

const actions = (): Promise<typeof import('./actions')> => import('./actions');

export function defineServer(program: Command): void {
  const server = program
    .command('server')
    .description('name the servers that you use, and choose one')
    .addHelpText(
      'after',
      examples(
        'server add prod https://soc.example.com',
        'login --server prod',
        'server use prod',
        'alert list --server staging',
      ),
    );
  server
    .command('add')
    .description('give a server a name, which --server then takes; --org and --ca are kept with it')
    .argument('<name>')
    .argument('<url>')
    .addHelpText('after', examples('server add acme https://soc.example.com --org Acme'))
    .action(run(async () => (await actions()).addServer));
  server
    .command('list')
    .alias('ls')
    .description('list the servers that have a name or a stored sign-in')
    .addHelpText('after', examples('server list'))
    .action(run(async () => (await actions()).listServers));
  server
    .command('use')
    .description('choose the server for commands that name none')
    .argument('<name>')
    .addHelpText('after', examples('server use prod'))
    .action(run(async () => (await actions()).chooseServer));
  server
    .command('rm')
    .description("forget a server's name; logout ends its sign-in")
    .argument('<name>')
    .addHelpText('after', examples('server rm staging'))
    .action(run(async () => (await actions()).removeServer));
}
