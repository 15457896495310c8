import type { Command } from 'commander';
import { examples, run } from '../definition';

export function defineAddress(program: Command): void {
  program
    .command('address')
    .description('check cryptocurrency addresses')
    .command('analyze')
    .alias('analyse')
    .description('validate an address and screen it against the imported lists')
    .argument('<address>', 'a Bitcoin or Ethereum address')
    .addHelpText('after', examples('address analyze bc1qw508d6qejxtdg4y5r3zarvary0c5xw7kv8f3t4'))
    .action(run(async () => (await import('./actions')).analyzeAddress));
}
