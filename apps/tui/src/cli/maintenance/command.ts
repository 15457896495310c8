import { Option, type Command } from 'commander';
import { commaSeparated, examples, listCommand, parseNumber, repeated, run } from '../definition';

const actions = (): Promise<typeof import('./actions')> => import('./actions');

const FIELD_NAMES = {
  timeZone: 'tz',
  durationMinutes: 'minutes',
  weekdays: 'weekday',
  daysOfMonth: 'day',
  websiteIds: 'site',
  tags: 'tag',
};

function windowOptions(command: Command): Command {
  return command
    .option('--time <hh:mm>', 'when it starts')
    .option('--minutes <count>', 'how long it lasts', parseNumber)
    .option('--tz <zone>', "such as Europe/Berlin (at first: this computer's)")
    .option('--date <yyyy-mm-dd>', 'its day, or the first on which it recurs')
    .addOption(
      new Option('--now', 'start at once').conflicts(['time', 'date', 'tz', 'weekday', 'day']),
    )
    .option('--repeat <how>', 'never, daily, weekly or monthly')
    .addOption(
      new Option('--weekday <days>', 'weekly, such as sat,sun')
        .argParser(commaSeparated)
        .conflicts('day'),
    )
    .option('--day <days>', 'monthly, such as 1,15,last', commaSeparated)
    .option('--until <yyyy-mm-dd>', 'the last day on which it recurs')
    .option('--site <id>', 'cover this website; repeatable', repeated)
    .option('--tag <tag>', 'cover the websites with this tag; repeatable', repeated)
    .option('--all', 'cover every website');
}

export function defineMaintenance(program: Command): void {
  const maintenance = program
    .command('maintenance')
    .description('plan times in which websites may be down')
    .addHelpText(
      'after',
      examples('maintenance add Release --now --minutes 15 --tag prod', 'maintenance list'),
    );
  windowOptions(maintenance.command('add').argument('<name>'))
    .description('plan a maintenance window')
    .addHelpText(
      'after',
      examples(
        'maintenance add Patching --weekday sun --time 02:00 --minutes 60 --tz Europe/Berlin --all',
        'maintenance add Release --now --minutes 15 --tag shop',
      ),
    )
    .action(run(async () => (await actions()).addWindow, FIELD_NAMES));
  windowOptions(maintenance.command('edit').argument('<window>', 'its id or name'))
    .description(
      'change the settings that are given; --site, --tag and --all replace what it covers',
    )
    .option('--name <name>', 'what to call it')
    .option('--no-until', 'recur for ever')
    .option('--enabled', 'resume it')
    .option('--no-enabled', 'pause it')
    .addHelpText('after', examples('maintenance edit Patching --time 03:00'))
    .action(run(async () => (await actions()).editWindow, FIELD_NAMES));
  listCommand(maintenance, 'list the maintenance windows')
    .addHelpText('after', examples('maintenance list'))
    .action(run(async () => (await actions()).listWindows));
  maintenance
    .command('rm')
    .description('delete a maintenance window')
    .argument('<window>', 'its id or name')
    .addHelpText('after', examples('maintenance rm Patching'))
    .action(run(async () => (await actions()).removeWindow));
}
