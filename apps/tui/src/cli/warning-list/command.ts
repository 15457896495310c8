import type { Command } from 'commander';
import { listCommand, run } from '../definition';

const actions = (): Promise<typeof import('./actions')> => import('./actions');

export function defineWarningList(program: Command): void {
  const noun = program
    .command('warning-list')
    .description('manage the lists of harmless values, which `import` adds');
  listCommand(noun, 'list the warning lists').action(
    run(async () => (await actions()).listWarningLists),
  );
  noun
    .command('rm')
    .description('delete a warning list')
    .argument('<list>', 'its name or id')
    .action(run(async () => (await actions()).removeWarningList));
}
