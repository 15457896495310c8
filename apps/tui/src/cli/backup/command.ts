import type { Command } from 'commander';
import { examples, listCommand, parseNumber, run } from '../definition';

const files = (): Promise<typeof import('./files')> => import('./files');
const actions = (): Promise<typeof import('./actions')> => import('./actions');

export function defineBackup(program: Command): void {
  const backup = program
    .command('backup')
    .description('back up everything to a file, or on a schedule')
    .usage('<file> [--data <dir>] | <command>')
    .argument('<file>', 'the archive to write, or - for standard output')
    .option('--data <dir>', "on the server's host: its data folder, in place of signing in")
    .addHelpText(
      'after',
      examples(
        'backup parapet.tar.gz',
        'backup parapet.tar.gz --data /var/lib/parapet',
        'backup schedule --every 1d --at 03:00 --tz Europe/Paris --keep 14',
      ),
    )
    .action(run(async () => (await files()).backUp));

  backup
    .command('schedule')
    .description('show or change the schedule; status 1 if the last backup failed')
    .option('--every <interval>', '1h, 6h, 12h, 1d, 7d or off')
    .option('--at <time>', 'the time of day, such as 03:00')
    .option('--tz <zone>', 'the zone of that time')
    .option('--keep <count>', 'how many to keep', parseNumber)
    .addHelpText(
      'after',
      examples('backup schedule', 'backup schedule --every 1d --at 03:00 --keep 14'),
    )
    .action(run(async () => (await actions()).schedule, { timeZone: 'tz' }));

  backup
    .command('now')
    .description("back up into the server's backup folder, and wait for the result")
    .addHelpText('after', examples('backup now'))
    .action(run(async () => (await actions()).backUpNow));

  listCommand(backup, "list the server's backup folder")
    .addHelpText('after', examples('backup list'))
    .action(run(async () => (await actions()).listBackups));

  backup
    .command('download')
    .description("save a backup from the server's backup folder")
    .argument('<backup>', 'its name in `parapet backup list`')
    .argument('<file>', '- for standard output')
    .addHelpText('after', examples('backup download NAME parapet.tar.gz'))
    .action(run(async () => (await actions()).downloadBackup));

  program
    .command('restore')
    .description('verify a backup, and put it in a data folder')
    .argument('<file>', 'the archive, or - for standard input')
    .option('--data <dir>', 'the data folder, whose server must be stopped (env: PARAPET_DATA)')
    .option('--verify', 'only verify; status 1 if it would not restore')
    .addHelpText(
      'after',
      examples('restore parapet.tar.gz --verify', 'restore parapet.tar.gz --data /var/lib/parapet'),
    )
    .action(run(async () => (await files()).restore));
}
