import type { Command } from 'commander';
import { examples, run } from '../definition';

export function defineConsole(program: Command): void {
  const open = run(async () => (await import('./actions')).openConsole);
  program
    .command('console')
    .description('open the terminal console (the default)')
    .addHelpText('after', examples('console'))
    .action(async function () {
      if (process.stdin.isTTY && process.stdout.isTTY) await open.call(this);
      else program.outputHelp();
    });
}
