import { Option, type Command } from 'commander';
import { examples, repeated, run } from '../definition';

export function defineAnalyze(address: Command): void {
  address
    .command('analyze')
    .alias('analyse')
    .description('validate addresses and screen them against sanctions and ransomware lists')
    .argument('[addresses...]', 'or payment URIs; - or none reads a list or a note from a pipe')
    .addOption(
      new Option('--fail-on <risk>', 'end with status 1 at a risk this high or higher').choices([
        'medium',
        'high',
        'critical',
      ]),
    )
    .option('--track', 'track their wallets (default: those given as arguments)')
    .option('--no-track', 'only screen them')
    .option('--offline', 'use no server')
    .addOption(
      new Option('--list <file>', "screen offline against OFAC's, Ransomwhere's or any other list")
        .argParser(repeated)
        .implies({ offline: true }),
    )
    .addHelpText(
      'after',
      examples(
        'address analyze bc1qw508d6qejxtdg4y5r3zarvary0c5xw7kv8f3t4',
        'address analyze --offline --list SDN.XML --list ransomwhere.json < note.txt',
        'address analyze --fail-on high --csv < addresses.txt',
      ),
    )
    .action(run(async () => (await import('./analyze')).analyze, { address: 'addresses' }));
}
