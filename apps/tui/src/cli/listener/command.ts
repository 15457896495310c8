import type { Command } from 'commander';
import { examples, listCommand, parsePort, repeated, run } from '../definition';

const actions = (): Promise<typeof import('./actions')> => import('./actions');

const FIELD_NAMES = { routes: 'from', zone: 'tz', certificate: 'cert' };

function withSettings(command: Command): Command {
  return command
    .option('--from <range[=org]>', 'take only these senders, for this organisation', repeated)
    .option('--tz <zone>', 'the zone of times that name none (default: UTC)')
    .option('--cert <file>', "for TLS: a PEM certificate (default: the server's own)")
    .option('--key <file>', 'and its key');
}

export function defineListener(program: Command): void {
  const noun = program
    .command('listener')
    .description('receive syslog by UDP, TCP or TLS')
    .addHelpText('after', examples('listener add Office --port 5514', 'listener list'));
  const verb = (name: string, description: string): Command =>
    noun.command(name).description(description).argument('<listener>', 'its name or id');
  withSettings(
    noun
      .command('add')
      .description('open a syslog port on the server, and print the lines for rsyslog')
      .argument('<name>')
      .requiredOption('--port <port>', 'such as 5514; 0 takes any that is free', parsePort)
      .option('--protocol <protocol>', 'udp, tcp or tls (default: tcp)')
      .option('--address <address>', "one of the server's; 0.0.0.0 is all (default: 127.0.0.1)"),
  )
    .addHelpText(
      'after',
      examples(
        'listener add office --address 0.0.0.0 --port 5514 --tz Europe/Berlin',
        'listener add clients --address 0.0.0.0 --port 5515 --from 10.1.0.0/16=Acme',
      ),
    )
    .action(run(async () => (await actions()).addListener, FIELD_NAMES));
  listCommand(noun, 'list the listeners, with what they dropped and refused')
    .addHelpText('after', examples('listener list'))
    .action(run(async () => (await actions()).listListeners));
  verb('show', 'show a listener')
    .addHelpText('after', examples('listener show Office'))
    .action(run(async () => (await actions()).showListener));
  withSettings(verb('edit', 'change a listener'))
    .option('--from-anywhere', 'take every sender again')
    .option('--name <name>', 'rename it')
    .option('--enabled', 'turn it on')
    .option('--no-enabled', 'turn it off')
    .addHelpText('after', examples('listener edit Office --from 10.20.0.0/16'))
    .action(run(async () => (await actions()).setListener, FIELD_NAMES));
  verb('rm', 'close and delete a listener')
    .addHelpText('after', examples('listener rm Office'))
    .action(run(async () => (await actions()).removeListener));
}
