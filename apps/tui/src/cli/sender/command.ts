import type { Command } from 'commander';
import { examples, listCommand, parseNumber, run } from '../definition';

const actions = (): Promise<typeof import('./actions')> => import('./actions');

export function defineSender(program: Command): void {
  const noun = program
    .command('sender')
    .description('see which hosts and sensors send events, and which went quiet')
    .addHelpText('after', examples('sender list', 'sender mute web-1'));
  const verb = (name: string, description: string): Command =>
    noun.command(name).description(description).argument('<sender>', 'its name or id');
  listCommand(noun, 'list the senders, with their rates')
    .addHelpText('after', examples('sender list -q status:quiet'))
    .action(run(async () => (await actions()).listSenders));
  verb('show', 'show a sender')
    .addHelpText('after', examples('sender show web-1'))
    .action(run(async () => (await actions()).showSender));
  verb('expect', 'set how long a sender may be silent before an alert opens')
    .argument('[minutes]', 'leave it out to go by its own rhythm', parseNumber)
    .addHelpText('after', examples('sender expect firewall-1 15'))
    .action(run(async () => (await actions()).expectSender, { quietAfterMinutes: 'minutes' }));
  verb('mute', 'open no alert when a sender goes quiet')
    .addHelpText('after', examples('sender mute web-1'))
    .action(run(async () => (await actions()).mute));
  verb('unmute', 'undo mute')
    .addHelpText('after', examples('sender unmute web-1'))
    .action(run(async () => (await actions()).unmute));
  verb('rm', 'forget a sender until it sends again; its events stay')
    .alias('forget')
    .addHelpText('after', examples('sender rm web-1'))
    .action(run(async () => (await actions()).forget));
}
