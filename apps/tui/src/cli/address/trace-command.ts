import type { Command } from 'commander';
import { examples, parseNumber, run } from '../definition';

export function defineTrace(address: Command): void {
  address
    .command('trace')
    .description('follow what an address sent; the explorer is told each address on the way')
    .argument('<address>', 'a Bitcoin or Ethereum address')
    .option('--hops <count>', 'how many addresses deep to go (default: 3)', parseNumber)
    .option('--requests <count>', 'ask the explorer at most this often (default: 50)', parseNumber)
    .addHelpText('after', examples('address trace "$ADDRESS" --hops 5 --requests 200'))
    .action(run(async () => (await import('./trace')).traceAddress));
}
