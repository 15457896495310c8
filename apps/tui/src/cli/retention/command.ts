import { InvalidArgumentError, type Command } from 'commander';
import { examples, parseNumber, run } from '../definition';

const actions = (): Promise<typeof import('./actions')> => import('./actions');

const UNITS: Record<string, number> = { m: 1e6, g: 1e9, t: 1e12 };

function parseSize(value: string): number | 'none' {
  if (value === 'none') return value;
  const [, count, unit = ''] = /^(\d+(?:\.\d+)?) ?([mgt])b?$/.exec(value.toLowerCase()) ?? [];
  const bytes = UNITS[unit];
  if (!bytes) throw new InvalidArgumentError('It must be a size such as 500MB or 50GB, or none.');
  return Math.round(Number(count) * bytes);
}

export function defineRetention(program: Command): void {
  const noun = program
    .command('retention')
    .description('see and set how long events are kept, and how much room they take')
    .addHelpText('after', examples('retention show', 'retention set --days 90'));
  noun
    .command('show', { isDefault: true })
    .description('show the limits and the present size')
    .addHelpText('after', examples('retention show'))
    .action(run(async () => (await actions()).showRetention));
  noun
    .command('set')
    .description('change the limits; the first to have arrived go first')
    .option('--days <count>', 'keep events and imported files this long', parseNumber)
    .option('--size <size>', 'keep the events within this, or none', parseSize)
    .addHelpText('after', examples('retention set --days 180 --size 50GB'))
    .action(run(async () => (await actions()).setRetention, { maxBytes: 'size' }));
}
