import type { Command } from 'commander';
import { examples, run } from '../definition';

export function defineImport(program: Command): void {
  program
    .command('import')
    .description('import logs and indicator lists')
    .argument('<files...>', 'files or folders, gzipped or not; - is standard input')
    .option('--as <format>', 'the format, in place of detecting it')
    .option('--tz <zone>', 'the zone of times that name none (default: UTC)')
    .addHelpText(
      'after',
      examples(
        'import access.log bad-addresses.txt',
        'import /var/log/nginx/access.log*',
        'import - --tz Europe/London < app.jsonl',
      ),
    )
    .action(run(async () => (await import('./actions')).importFiles));
}
