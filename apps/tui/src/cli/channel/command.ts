import type { Command } from 'commander';
import { examples, listCommand, parseNumber, run } from '../definition';

const actions = (): Promise<typeof import('./actions')> => import('./actions');

const FIELD_NAMES = { reminderMinutes: 'remind', detectors: 'detector', tags: 'tag' };

function routingOptions(command: Command): Command {
  return command
    .option('--name <name>', 'what to call it (at first: its kind)')
    .option('--min-severity <severity>', 'the least that is sent (at first: medium)')
    .option(
      '--detector <names...>',
      "only alerts from one of these, such as indicator or 'website-*'",
    )
    .option('--tag <tags...>', 'only alerts about a website with one of these')
    .option('--filter <query>', 'only alerts that match')
    .option('--remind <minutes>', 'repeat open alerts this often; 0 for never', parseNumber)
    .option('--recoveries', 'say when an alert closes (at first: on)')
    .option('--no-recoveries', 'do not say when an alert closes')
    .option('--every-organisation', "for the operator: the clients' alerts too")
    .option('--messages', 'for the operator: contact and support messages too');
}

export function defineChannel(program: Command): void {
  const channel = program
    .command('channel')
    .description('send alerts to mail, chat and pagers')
    .addHelpText('after', examples('channel list', 'channel test ID'));
  const add = channel
    .command('add')
    .description('add a notification channel')
    .argument('<kind>', 'email, webhook, slack, teams, discord, telegram, ntfy or pagerduty')
    .option(
      '--url <url>',
      "the webhook's address, the mail server, or another server of the service",
    )
    .option(
      '--key <secret>',
      'the signing secret, bot or access token, integration key or mail password',
    )
    .option('--username <name>', 'email: to sign in to the mail server')
    .option('--from <address>', 'email: the sender')
    .option('--to <addresses...>', 'email: the recipients')
    .option('--chat <id>', 'telegram: the chat')
    .option('--topic <name>', 'ntfy: the topic');
  routingOptions(add)
    .addHelpText(
      'after',
      examples(
        'channel add slack --url "$SLACK_WEBHOOK" --min-severity high --tag prod',
        'channel add email --url smtp://mail.example.com --from soc@example.com --to ann@example.com',
      ),
    )
    .action(
      run(async () => (await actions()).addChannel, {
        secret: 'key',
        token: 'key',
        password: 'key',
        ...FIELD_NAMES,
      }),
    );
  const edit = channel
    .command('edit')
    .description('change what a channel is told')
    .argument('<id>', 'in `parapet channel list`');
  routingOptions(edit)
    .option('--no-detector', 'from every detector again')
    .option('--no-tag', 'with any tag or none again')
    .option('--no-every-organisation', "only its own organisation's alerts")
    .option('--no-messages', 'no contact and support messages')
    .option('--pause', 'send it nothing for now')
    .option('--resume', 'send to it again')
    .addHelpText('after', examples('channel edit ID --min-severity high'))
    .action(run(async () => (await actions()).editChannel, FIELD_NAMES));
  listCommand(channel, 'list the channels')
    .addHelpText('after', examples('channel list'))
    .action(run(async () => (await actions()).listChannels));
  channel
    .command('test')
    .description('send a test message; status 1 if it is not accepted')
    .argument('<id>', 'in `parapet channel list`')
    .addHelpText('after', examples('channel test ID'))
    .action(run(async () => (await actions()).testChannel));
  channel
    .command('rm')
    .description('delete a channel')
    .argument('<id>', 'in `parapet channel list`')
    .addHelpText('after', examples('channel rm ID'))
    .action(run(async () => (await actions()).removeChannel));

  const delivery = program
    .command('delivery')
    .description('see what was sent to the channels')
    .addHelpText('after', examples('delivery list --limit 20'));
  listCommand(delivery, 'list deliveries with their results')
    .addHelpText('after', examples('delivery list -q status:failed'))
    .action(run(async () => (await actions()).listDeliveries));
}
