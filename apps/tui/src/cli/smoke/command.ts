import type { Command } from 'commander';
import { examples, parseCount, run } from '../definition';

export function defineSmoke(program: Command): void {
  program
    .command('smoke')
    .description('check that a server works, changing nothing')
    .option('--junit <file>', 'also write the result as JUnit XML')
    .option('--wait <seconds>', 'first wait this long for the server to be ready', parseCount)
    .addHelpText(
      'after',
      examples('smoke', 'smoke --server https://soc.example.com --wait 60 --junit smoke.xml'),
    )
    .action(run(async () => (await import('./actions')).smoke));
}
