import type { Command } from 'commander';
import { examples, listCommand, run } from '../definition';

const actions = (): Promise<typeof import('./actions')> => import('./actions');

export function defineOrg(program: Command): void {
  const org = program
    .command('org')
    .description('add and list organisations')
    .addHelpText('after', examples('org add Acme', 'site list --org Acme'));
  org
    .command('add')
    .description('add a client organisation, with data of its own')
    .argument('<name>')
    .action(run(async () => (await actions()).addOrganisation));
  listCommand(org, 'list the organisations that you may see').action(
    run(async () => (await actions()).listOrganisations),
  );
}
