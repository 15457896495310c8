import type { Command } from 'commander';
import { examples, listCommand, run } from '../definition';

const actions = (): Promise<typeof import('./actions')> => import('./actions');
const ID = ['<id>', 'in `parapet imports list`'] as const;

// Not verbs of `import`, where any word may be the name of a file.
export function defineImports(program: Command): void {
  const imports = program
    .command('imports')
    .description('see what was imported, and what can be')
    .addHelpText('after', examples('imports list', 'imports formats'));
  listCommand(imports, 'list the imported files, newest first')
    .addHelpText('after', examples('imports list -q status:failed'))
    .action(run(async () => (await actions()).listImports));
  imports
    .command('show')
    .description('show an import with its warnings; status 1 if it failed')
    .argument(...ID)
    .addHelpText('after', examples('imports show ID'))
    .action(run(async () => (await actions()).showImport));
  imports
    .command('cancel')
    .description('stop an import that has not ended; none of it is kept')
    .argument(...ID)
    .addHelpText('after', examples('imports cancel ID'))
    .action(run(async () => (await actions()).cancel));
  imports
    .command('formats')
    .description('list the formats that `import --as` takes')
    .addHelpText('after', examples('imports formats'))
    .action(run(async () => (await actions()).listFormats));
}
