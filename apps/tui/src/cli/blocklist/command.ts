import type { Command } from 'commander';
import { commaSeparated, examples, listCommand, parseNumber, run } from '../definition';
import { audienceOption } from '../ioc/command';

const actions = (): Promise<typeof import('./actions')> => import('./actions');

export function defineBlockList(program: Command): void {
  const noun = program
    .command('blocklist')
    .description('publish indicators for a firewall to poll')
    .addHelpText('after', examples('blocklist add Firewall', 'blocklist list'));
  noun
    .command('add')
    .description('add a block list, and print its address once')
    .argument('<name>')
    .option('--type <types>', 'with commas between (default: ipv4,ipv6,cidr)', commaSeparated)
    .option('--min-confidence <share>', 'from 0 to 1', parseNumber)
    .option('-q, --query <query>', 'only the indicators that match a query')
    .option('--no-responses', 'leave out the addresses that responses block')
    .addOption(audienceOption())
    .addHelpText('after', examples('blocklist add resolver --type domain --min-confidence 0.5'))
    .action(run(async () => (await actions()).addBlockList, { types: 'type' }));
  listCommand(noun, 'list the block lists, with their last polls')
    .addHelpText('after', examples('blocklist list'))
    .action(run(async () => (await actions()).listBlockLists));
  noun
    .command('renew')
    .description('revoke the address of a block list, and print a new one')
    .argument('<list>', 'its name or id')
    .addHelpText('after', examples('blocklist renew Firewall'))
    .action(run(async () => (await actions()).renewBlockList));
  noun
    .command('rm')
    .description('delete a block list')
    .argument('<list>', 'its name or id')
    .addHelpText('after', examples('blocklist rm Firewall'))
    .action(run(async () => (await actions()).removeBlockList));
}
