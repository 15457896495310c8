import type { Command } from 'commander';
import { examples, listCommand, listOptions, run } from '../definition';

const actions = (): Promise<typeof import('./actions')> => import('./actions');

const SERVER = ['<sandbox>', 'its id or name'] as const;

export function defineSandbox(program: Command): void {
  const sandbox = program.command('sandbox').description('connect CAPE servers, which run samples');
  sandbox
    .command('add')
    .description('add a CAPE server, and ask it for its machines')
    .argument('<name>')
    .argument('<url>')
    .option('--key <secret>', 'its API token; - reads it from standard input')
    .addHelpText('after', examples('sandbox add lab https://cape.example.com --key -'))
    .action(run(async () => (await actions()).addSandbox, { token: 'key' }));
  listCommand(sandbox, 'list the built-in analyzer and the machines of each server').action(
    run(async () => (await actions()).listEnvironments),
  );
  listOptions(sandbox.command('servers').description('list the CAPE servers')).action(
    run(async () => (await actions()).listSandboxes),
  );
  sandbox
    .command('test')
    .description('ask a server for its machines now; status 1 if that fails')
    .argument(...SERVER)
    .action(run(async () => (await actions()).testSandbox));
  sandbox
    .command('rm')
    .description('remove a server, keeping its analyses')
    .argument(...SERVER)
    .action(run(async () => (await actions()).deleteSandbox));
}
