import type { Command } from 'commander';
import { examples, parseNumber, run } from '../definition';

export function defineHunt(program: Command): void {
  program
    .command('hunt')
    .description('search the stored events, newest first')
    .argument('<query>', "in quotes; '*' is everything")
    .option('--since <time>', 'a time, or an age such as 24h (default: all time)')
    .option('--until <time>', 'a time, or an age')
    .option('--limit <count>', 'at most this many, up to 10000', parseNumber, 100)
    .option('--sort <field>', 'order by a field; -field for descending order')
    .addHelpText(
      'after',
      examples(
        "hunt 'source.ip:203.0.113.0/24'",
        "hunt 'http.response.status_code >= 500 and not url.path:/health*' --since 24h",
        'hunt \'"union select"\' --json',
      ),
    )
    .action(run(async () => (await import('./actions')).hunt));
}
