import type { Command } from 'commander';
import { examples, listCommand, run } from '../definition';

const actions = (): Promise<typeof import('./labels')> => import('./labels');

export function defineAddressLabel(address: Command): void {
  const label = address
    .command('label')
    .description('name the addresses that you know, for screening and tracing')
    .addHelpText('after', examples("address label add ADDRESS exchange 'Larkspur Exchange'"));
  label
    .command('add')
    .description('label an address, in place of any label that it has')
    .argument('<address>')
    .argument('<kind>', 'exchange, mixer, ransomware, own or other')
    .argument('<name>', 'of the exchange, mixer or ransomware family')
    .addHelpText('after', examples('address label add ADDRESS own Treasury'))
    .action(run(async () => (await actions()).addLabel));
  listCommand(label, 'list the labels')
    .addHelpText('after', examples('address label list -q kind:exchange'))
    .action(run(async () => (await actions()).listLabels));
  label
    .command('rm')
    .description('remove a label')
    .argument('<address>', "the address, or the label's id")
    .addHelpText('after', examples('address label rm ADDRESS'))
    .action(run(async () => (await actions()).dropLabel));
}
