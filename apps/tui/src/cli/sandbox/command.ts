import type { Command } from 'commander';
import { examples, listCommand, listOptions, run } from '../definition';

const actions = (): Promise<typeof import('./actions')> => import('./actions');

const SERVER = ['<sandbox>', 'its id or name'] as const;

export function defineSandbox(program: Command): void {
  const sandbox = program
    .command('sandbox')
    .description('connect CAPE servers, which run samples')
    .addHelpText('after', examples('sandbox add Lab https://cape.example.com', 'sandbox list'));
  sandbox
    .command('add')
    .description('add a CAPE server, and ask it for its machines')
    .argument('<name>')
    .argument('<url>')
    .option('--key <secret>', 'its API token; - reads it from standard input')
    .addHelpText('after', examples('sandbox add lab https://cape.example.com --key -'))
    .action(run(async () => (await actions()).addSandbox, { token: 'key' }));
  listCommand(sandbox, 'list the built-in analyzer and the machines of each server')
    .addHelpText('after', examples('sandbox list'))
    .action(run(async () => (await actions()).listEnvironments));
  listOptions(sandbox.command('servers').description('list the CAPE servers'))
    .addHelpText('after', examples('sandbox servers'))
    .action(run(async () => (await actions()).listSandboxes));
  sandbox
    .command('test')
    .description('ask a server for its machines now; status 1 if that fails')
    .argument(...SERVER)
    .addHelpText('after', examples('sandbox test Lab'))
    .action(run(async () => (await actions()).testSandbox));
  sandbox
    .command('rm')
    .description('remove a server, keeping its analyses')
    .argument(...SERVER)
    .addHelpText('after', examples('sandbox rm Lab'))
    .action(run(async () => (await actions()).deleteSandbox));
}
