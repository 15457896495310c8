import type { Command } from 'commander';
import { examples, listCommand, run } from '../definition';

const actions = (): Promise<typeof import('./actions')> => import('./actions');

export function defineMessage(program: Command): void {
  const message = program
    .command('message')
    .description('read what the contact and support forms received')
    .addHelpText('after', examples('message list -q unread:true', 'message show ID'));
  listCommand(message, 'list messages, newest first').action(
    run(async () => (await actions()).listMessages),
  );
  message
    .command('show')
    .description('show a message in full')
    .argument('<id>')
    .action(run(async () => (await actions()).showMessage));
}
