import type { Command } from 'commander';
import { examples, run } from '../definition';

export function defineConsole(program: Command): void {
  const open = run(async () => (await import('./actions')).openConsole);
  program
    .command('console')
    .description('open the terminal console (the default)')
    .argument('[view]', 'where to start, by a name that : takes (default: dashboard)')
    .argument('[filter]', "a query for that view's list")
    .addHelpText('after', examples('console flows', "console alerts 'severity >= high'"))
    .action(async function (view?: string) {
      if (view !== undefined || (process.stdin.isTTY && process.stdout.isTTY))
        await open.call(this);
      else program.outputHelp();
    });
}
