import type { Command } from 'commander';
import { examples, listCommand, run } from '../definition';

const actions = (): Promise<typeof import('./actions')> => import('./actions');

export function defineWarningList(program: Command): void {
  const noun = program
    .command('warning-list')
    .description('manage the lists of harmless values, which `import` adds')
    .addHelpText('after', examples('warning-list list'));
  listCommand(noun, 'list the warning lists')
    .addHelpText('after', examples('warning-list list'))
    .action(run(async () => (await actions()).listWarningLists));
  noun
    .command('rm')
    .description('delete a warning list')
    .argument('<list>', 'its name or id')
    .addHelpText('after', examples('warning-list rm ID'))
    .action(run(async () => (await actions()).removeWarningList));
}
