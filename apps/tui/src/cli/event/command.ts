import type { Command } from 'commander';
import { examples, parseNumber, run } from '../definition';

const actions = (): Promise<typeof import('./actions')> => import('./actions');

export function defineEvent(program: Command): void {
  const event = program
    .command('event')
    .description('look around the events that `hunt` finds')
    .addHelpText('after', examples('event fields', 'event around ID', 'event histogram'));
  event
    .command('around')
    .description('list the events just before and after one, oldest first')
    .argument('<event>', 'its event.id, as `hunt --columns event.id` shows it')
    .option('--same <what>', 'stream or host (default: stream)')
    .option('--limit <count>', 'this many on each side (default: 10)', parseNumber)
    .addHelpText('after', examples('event around ID --same host --limit 25'))
    .action(run(async () => (await actions()).listAround));
  event
    .command('histogram')
    .description('count the matching events over time, oldest first')
    .argument('[query]', 'as for `hunt` (default: every event)')
    .option('--since <time>', 'a time, or an age such as 24h (default: all time)')
    .option('--until <time>', 'a time, or an age')
    .addHelpText('after', examples('event histogram event.outcome:failure --since 24h'))
    .action(run(async () => (await actions()).showHistogram));
  event
    .command('fields')
    .description('list the fields found in a sample of each kind of stored event')
    .addHelpText('after', examples('event fields | grep ^http'))
    .action(run(async () => (await actions()).listFields));
}
