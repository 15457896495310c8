import type { Command } from 'commander';
import { examples, listCommand, run } from '../definition';

const actions = (): Promise<typeof import('./actions')> => import('./actions');

const FIELD_NAMES = { showGrades: 'grades', published: 'publish', publicNames: 'public-name' };

function pageOptions(command: Command): Command {
  return command
    .option('--title <title>', 'its heading (at first: its name)')
    .option('--description <text>', 'shown under the title')
    .option('--notice <text>', "shown above the services; '' removes it")
    .option('--group <heading>', 'the group that --site and --tag fill (default: no heading)')
    .option('--site <sites...>', "the group's websites, by id or name")
    .option('--tag <tags...>', 'and those with any of these tags')
    .option('--public-name <site=name...>', "what visitors read; 'SITE=' removes it")
    .option('--grades', 'show security grades')
    .option('--publish', 'let anyone read it');
}

export function defineStatusPage(program: Command): void {
  const noun = program
    .command('status-page')
    .description('publish the state of websites')
    .addHelpText(
      'after',
      examples('status-page add shop --tag prod --publish', 'status-page list'),
    );
  pageOptions(
    noun.command('add').description('add a status page, at /status/NAME').argument('<name>'),
  )
    .addHelpText(
      'after',
      examples("status-page add acme --title 'Acme status' --tag public --publish"),
    )
    .action(run(async () => (await actions()).addStatusPage, FIELD_NAMES));
  pageOptions(
    noun.command('edit').description('change a status page').argument('<page>', 'its name or id'),
  )
    .option('--name <name>', 'a new name, and so a new address')
    .option('--no-site', 'choose none of the group by id')
    .option('--no-tag', 'choose none of it by tag; an empty group is removed')
    .option('--no-grades', 'hide security grades')
    .option('--no-publish', 'withdraw it')
    .addHelpText(
      'after',
      examples(
        "status-page edit acme --group Payments --site pay.example.com --public-name 'pay.example.com=Checkout'",
        "status-page edit acme --notice 'Card payments are slow. We are on it.'",
      ),
    )
    .action(run(async () => (await actions()).editStatusPage, FIELD_NAMES));
  listCommand(noun, 'list the status pages')
    .addHelpText('after', examples('status-page list'))
    .action(run(async () => (await actions()).listStatusPages));
  noun
    .command('show')
    .description("list a page's websites with the names that visitors read")
    .argument('<page>', 'its name or id')
    .addHelpText('after', examples('status-page show shop'))
    .action(run(async () => (await actions()).showStatusPage));
  noun
    .command('rm')
    .description('delete a status page')
    .argument('<page>', 'its name or id')
    .addHelpText('after', examples('status-page rm shop'))
    .action(run(async () => (await actions()).removeStatusPage));
}
