import type { Command } from 'commander';
import { examples, listCommand, run } from '../definition';

const actions = (): Promise<typeof import('./actions')> => import('./actions');

export function defineMessage(program: Command): void {
  const message = program
    .command('message')
    .description('read what the contact and support forms received')
    .addHelpText('after', examples('message list -q unread:true', 'message show ID'));
  listCommand(message, 'list messages, newest first')
    .addHelpText('after', examples('message list -q unread:true'))
    .action(run(async () => (await actions()).listMessages));
  message
    .command('show')
    .description('show a message in full')
    .argument('<id>', 'in `parapet message list`')
    .addHelpText('after', examples('message show ID'))
    .action(run(async () => (await actions()).showMessage));
  for (const state of ['read', 'unread'] as const) {
    message
      .command(state)
      .description(`mark a message as ${state}, for all of the staff`)
      .argument('<id>', 'in `parapet message list`')
      .addHelpText('after', examples(`message ${state} ID`))
      .action(run(async () => (await actions()).marking(state)));
  }
  message
    .command('rm')
    .description('delete a message')
    .argument('<id>', 'in `parapet message list`')
    .addHelpText('after', examples('message rm ID'))
    .action(run(async () => (await actions()).removeMessage));
}
