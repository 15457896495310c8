import type { Command } from 'commander';
import { examples, listCommand, run } from '../definition';
import { defineIocGraph } from '../knowledge/command';

const actions = (): Promise<typeof import('./actions')> => import('./actions');

export function defineIoc(program: Command): void {
  const ioc = program
    .command('ioc')
    .description('list and look up indicators')
    .addHelpText('after', examples('ioc list -q type:domain', 'ioc lookup 203.0.113.7'));
  listCommand(ioc, 'list indicators').action(run(async () => (await actions()).listIndicators));
  ioc
    .command('lookup')
    .description('show the indicators that a value matches')
    .argument('<value>', 'an address, domain, URL or hash, defanged or not')
    .action(run(async () => (await actions()).lookUp));
  defineIocGraph(ioc);
}
