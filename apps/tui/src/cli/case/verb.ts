import type { Command } from 'commander';
import { examples, run, type Action } from '../definition';

const FIELD_NAMES = { alertIds: 'alert', ticketUrl: 'ticket' };

const ARGUMENTS: Record<string, string> = {
  case: 'its number or id',
  into: 'the case that remains',
  alert: 'in `parapet alert list`',
  event: 'its event.id',
  attachment: 'its name or id',
  task: 'its number in `parapet case show`',
};

export function verb<Input>(
  parent: Command,
  usage: string,
  description: string,
  uses: string[],
  load: () => Promise<Action<Input>>,
): Command {
  const command = parent.command(usage).description(description);
  for (const argument of command.registeredArguments)
    argument.description = ARGUMENTS[argument.name()] ?? '';
  return command.addHelpText('after', examples(...uses)).action(run(load, FIELD_NAMES));
}
