import type { Command } from 'commander';
import { examples, listCommand, run } from '../definition';

const actions = (): Promise<typeof import('./actions')> => import('./actions');

export function defineOrg(program: Command): void {
  const org = program
    .command('org')
    .description('add, change and list organisations')
    .addHelpText(
      'after',
      examples(
        'org add Acme',
        'org edit Acme --private-ranges 10.20.0.0/16',
        'site list --org Acme',
      ),
    );
  org
    .command('add')
    .description('add a client organisation, with data of its own')
    .argument('<name>')
    .addHelpText('after', examples('org add Acme'))
    .action(run(async () => (await actions()).addOrganisation));
  org
    .command('edit')
    .description('rename an organisation, or say which private networks its checks may reach')
    .argument('<organisation>', 'its name or id')
    .option('--name <name>', 'its new name')
    .option('--private-ranges <networks>', "the whole list, with commas between; '' for none")
    .addHelpText('after', examples('org edit Acme --private-ranges 10.20.0.0/16'))
    .action(run(async () => (await actions()).changeOrganisation));
  listCommand(org, 'list the organisations that you may see')
    .addHelpText('after', examples('org list'))
    .action(run(async () => (await actions()).listOrganisations));
}
