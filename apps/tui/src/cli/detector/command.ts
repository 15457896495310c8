import type { Command } from 'commander';
import { examples, listCommand, run } from '../definition';

export function defineDetector(program: Command): void {
  const noun = program
    .command('detector')
    .description('see what opens alerts, and how precise it is')
    .addHelpText('after', examples("detector list -q 'judged >= 10' --sort precision"));
  listCommand(noun, 'list the detectors, with hits and precision')
    .addHelpText('after', examples('detector list --sort precision'))
    .action(run(async () => (await import('./actions')).listDetectors));
}
