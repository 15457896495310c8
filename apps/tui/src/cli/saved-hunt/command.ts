import type { Command } from 'commander';
import { commaSeparated, examples, listCommand, parseNumber, run } from '../definition';
import { huntOptions } from '../hunt/command';

const actions = (): Promise<typeof import('./actions')> => import('./actions');
const FLAGS = { everyMinutes: 'every' };

const offOr =
  <T>(parse: (value: string) => T) =>
  (value: string): T | false =>
    value !== 'off' && parse(value);

function settings(command: Command): Command {
  return command
    .option('--description <text>', 'what it looks for; its alerts say so too')
    .option(
      '--every <minutes>',
      'search new events this often, and open alerts; or off',
      offOr(parseNumber),
    )
    .option(
      '--threshold <count>',
      'the fewest in one run that open an alert (default: 1)',
      parseNumber,
    )
    .option('--severity <severity>', 'of its alerts (default: medium)')
    .option('--region <region>', 'a label, such as europe; or off', offOr(String))
    .option('--classification <level>', 'its own, and the highest of the events that it watches')
    .option('--since <time>', 'the period that `run` searches, such as 24h; or off', offOr(String))
    .option('--columns <fields>', 'the fields that `run` shows', commaSeparated);
}

export function defineSavedHunt(program: Command): void {
  const noun = program
    .command('saved-hunt')
    .description('keep hunts, and have them open alerts on a schedule')
    .addHelpText(
      'after',
      examples('saved-hunt add Failures event.outcome:failure', 'saved-hunt run Failures'),
    );
  const ofOne = (verb: string, description: string): Command =>
    noun.command(verb).description(description).argument('<hunt>', 'its name or id');

  settings(noun.command('add').description('save a hunt').argument('<name>').argument('<query>'))
    .addHelpText(
      'after',
      examples(
        "saved-hunt add Guessing 'event.outcome:failure | stats count by source.ip' --every 5 --threshold 20",
      ),
    )
    .action(run(async () => (await actions()).addSavedHunt, FLAGS));
  listCommand(noun, 'list the saved hunts')
    .addHelpText('after', examples('saved-hunt list'))
    .action(run(async () => (await actions()).listSavedHunts));
  ofOne('show', 'show a saved hunt, and how its last run went')
    .addHelpText('after', examples('saved-hunt show Failures'))
    .action(run(async () => (await actions()).showSavedHunt));
  huntOptions(ofOne('run', 'search as `hunt` does, opening no alert'))
    .addHelpText('after', examples('saved-hunt run Failures --since 7d'))
    .action(run(async () => (await actions()).runSavedHunt));
  settings(ofOne('edit', 'change a saved hunt').option('--name <name>').option('--query <query>'))
    .option('--pause', 'stop its schedule')
    .option('--resume', 'go on from where it was paused')
    .addHelpText('after', examples('saved-hunt edit Failures --threshold 20'))
    .action(run(async () => (await actions()).editSavedHunt, FLAGS));
  ofOne('check', 'have a standing hunt search the new events now')
    .addHelpText('after', examples('saved-hunt check Failures'))
    .action(run(async () => (await actions()).checkHunt));
  ofOne('rm', 'delete a saved hunt')
    .addHelpText('after', examples('saved-hunt rm Failures'))
    .action(run(async () => (await actions()).removeSavedHunt));
}
