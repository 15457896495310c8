import type { Push } from '@parapet/core';
import { Option, type Command } from 'commander';
import { examples, parseCount, run } from '../definition';

const TYPES = Object.keys({
  alert_opened: 0,
  alert_updated: 0,
  website_status_changed: 0,
  import_finished: 0,
  threat_intelligence_updated: 0,
  zero_day_detected: 0,
  network_threat_detected: 0,
  ransomware_payment_detected: 0,
  metrics_updated: 0,
  resources_changed: 0,
} satisfies Record<Exclude<Push['type'], 'pong'>, 0>);

export function defineFeed(program: Command): void {
  program
    .command('feed')
    .description('print what happens from now on, as JSON lines')
    .addOption(
      new Option('--type <types...>', 'only these; the last two are left out unless named').choices(
        TYPES,
      ),
    )
    .addOption(
      new Option('--min-severity <severity>', 'only those at least this severe').choices([
        'info',
        'low',
        'medium',
        'high',
        'critical',
      ]),
    )
    .option('--limit <count>', 'end after this many', parseCount)
    .addHelpText(
      'after',
      examples(
        'feed --min-severity high',
        'feed --type alert_opened --fields data.id,message',
        'feed --type import_finished --limit 1',
      ),
    )
    .action(run(async () => (await import('./actions')).feed));
}
