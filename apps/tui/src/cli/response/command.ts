import type { Command } from 'commander';
import { examples, listCommand, listOptions, parseMinutes, run } from '../definition';

const actions = (): Promise<typeof import('./actions')> => import('./actions');
const FOR = [
  '--for <length>',
  'how long it stays in force, such as 90m, 12h or 30d',
  parseMinutes,
] as const;

export function defineResponse(program: Command): void {
  const noun = program
    .command('response')
    .description('block addresses and call webhooks, by hand or when a detector alerts')
    .addHelpText(
      'after',
      examples(
        'response add rule:ID --for 1h',
        'response on',
        'response block --alert ID --for 1d',
      ),
    );
  noun
    .command('add')
    .description("make a detector block an alert's outside address, or call a webhook")
    .argument('<detector>', 'its id in `parapet detector list`')
    .requiredOption(...FOR)
    .option('--url <url>', 'call this webhook, in place of blocking')
    .option('--undo-url <url>', 'called when the time is up, or on undo')
    .option('--key <secret>', 'signs the calls')
    .addHelpText('after', examples('response add rule:ID --for 1h'))
    .action(run(async () => (await actions()).addResponse, { minutes: 'for', secret: 'key' }));
  listCommand(noun, 'list what detectors do when they alert')
    .addHelpText('after', examples('response list'))
    .action(run(async () => (await actions()).listResponses));
  noun
    .command('rm')
    .description('take a response from its detector')
    .argument('<id>', 'in `parapet response list`')
    .addHelpText('after', examples('response rm ID'))
    .action(run(async () => (await actions()).removeResponse));
  noun
    .command('on')
    .description('turn Automatic Threat Response on')
    .addHelpText('after', examples('response on'))
    .action(run(async () => (await actions()).switchTo(true)));
  noun
    .command('off')
    .description('turn it off; blocks in force stay until they expire')
    .addHelpText('after', examples('response off'))
    .action(run(async () => (await actions()).switchTo(false)));
  noun
    .command('status')
    .description('say whether it is on')
    .addHelpText('after', examples('response status'))
    .action(run(async () => (await actions()).showSwitch));
  noun
    .command('block')
    .description('put an address on the block lists for a time')
    .argument('[address]', "by default, the alert's outside address")
    .option('--alert <id>', 'the alert that this contains')
    .requiredOption(...FOR)
    .option('--reason <text>', 'why')
    .addHelpText(
      'after',
      examples("response block 203.0.113.7 --for 1d --reason 'Guessing passwords'"),
    )
    .action(run(async () => (await actions()).block, { minutes: 'for' }));
  listOptions(noun.command('actions').description('list the blocks and calls, made or refused'))
    .addHelpText('after', examples('response actions --limit 20'))
    .action(run(async () => (await actions()).listActions));
  noun
    .command('undo')
    .description("lift a block, or make a webhook's undo call")
    .argument('<id>', 'in `parapet response actions`')
    .addHelpText('after', examples('response undo ID'))
    .action(run(async () => (await actions()).undo));
}
