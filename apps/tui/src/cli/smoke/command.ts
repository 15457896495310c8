import type { Command } from 'commander';
import { examples, run } from '../definition';

export function defineSmoke(program: Command): void {
  program
    .command('smoke')
    .description('check that a server works, changing nothing')
    .option('--junit <file>', 'also write the result as JUnit XML')
    .addHelpText('after', examples('smoke', 'smoke --server https://soc.example.com --junit s.xml'))
    .action(run(async () => (await import('./actions')).smoke));
}
