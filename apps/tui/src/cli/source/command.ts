import type { Command } from 'commander';
import { commaSeparated, examples, listCommand, parseNumber, run } from '../definition';

const actions = (): Promise<typeof import('./actions')> => import('./actions');

const FIELD_NAMES = {
  intervalMinutes: 'every',
  timeoutSeconds: 'timeout',
  expiryDays: 'expiry',
  tags: 'tag',
};
const SOURCE = ['<source>', 'its id, its name or its preset'] as const;

function settingOptions(command: Command): Command {
  return command
    .option('--name <name>', 'what to call it')
    .option('--url <url>', 'where it is; {key} in it stands for the key')
    .option('--format <format>', 'of a URL, as for `import --as` (at first: detected)')
    .option('--username <name>', 'for basic authentication, with the password as the key')
    .option('--key <secret>', 'its key, token or password; - reads it from standard input')
    .option('--every <minutes>', 'how often to fetch it', parseNumber)
    .option('--timeout <seconds>', 'the time limit of each request', parseNumber)
    .option('--confidence <percent>', 'for indicators that give none', parseNumber)
    .option('--tlp <level>', 'for what is unmarked')
    .option('--expiry <days>', 'from the last fetch that held an indicator', parseNumber)
    .option('--tag <tags>', 'for all of its indicators', commaSeparated)
    .option('--alert-on-context', 'also alert on values that it gives as context');
}

export function defineSource(program: Command): void {
  const source = program
    .command('source')
    .description('fetch intelligence on a schedule')
    .addHelpText('after', examples('source presets', 'source enable --recommended'));
  const add = source
    .command('add')
    .description('add a source, which is off until enabled')
    .argument('<feed>', 'a URL, or one of `parapet source presets`')
    .option('--kind <kind>', 'of a URL: url, taxii or misp (default: url)')
    .option('--enable', 'turn it on, and wait for its first fetch')
    .option('--shared', "for every organisation (default for the operator's presets)")
    .option('--no-shared', 'for this organisation alone');
  settingOptions(add)
    .addHelpText(
      'after',
      examples(
        'source add https://feeds.example.com/bad-ips.txt --enable',
        'source add https://taxii.example.com --kind taxii --username soc --key - --enable',
        'source add threatfox --key - --enable',
      ),
    )
    .action(run(async () => (await actions()).addSource, FIELD_NAMES));
  listCommand(source, 'list the sources, with their health')
    .addHelpText('after', examples('source list'))
    .action(run(async () => (await actions()).listSources));
  source
    .command('show')
    .description('one source in full')
    .argument(...SOURCE)
    .addHelpText('after', examples('source show attack'))
    .action(run(async () => (await actions()).showSource));
  const edit = settingOptions(
    source
      .command('edit')
      .description('change a source')
      .argument(...SOURCE),
  );
  for (const name of [
    'format',
    'username',
    'key',
    'confidence',
    'tlp',
    'expiry',
    'tag',
    'alert-on-context',
  ])
    edit.option(`--no-${name}`, `remove --${name}`);
  edit
    .addHelpText('after', examples('source edit ID --confidence 80'))
    .action(run(async () => (await actions()).editSource, FIELD_NAMES));
  source
    .command('enable')
    .description('turn a source on, and wait for its fetch; status 1 if that fails')
    .argument('[source]', SOURCE[1])
    .option('--recommended', 'every preset that needs no key and allows commercial use')
    .option('--mirror <url>', 'with --recommended: fetch each from URL/PRESET/')
    .addHelpText('after', examples('source enable attack', 'source enable --recommended'))
    .action(run(async () => (await actions()).enableSource));
  source
    .command('disable')
    .description('turn a source off, keeping its data')
    .argument(...SOURCE)
    .addHelpText('after', examples('source disable attack'))
    .action(run(async () => (await actions()).disableSource));
  source
    .command('fetch')
    .description('fetch now and wait; status 1 if it fails')
    .argument(...SOURCE)
    .addHelpText('after', examples('source fetch attack'))
    .action(run(async () => (await actions()).fetchSource));
  source
    .command('rm')
    .description('remove a source, and forget all that it brought')
    .argument(...SOURCE)
    .addHelpText('after', examples('source rm ID'))
    .action(run(async () => (await actions()).deleteSource));
  source
    .command('presets')
    .description('list the public sources that Parapet knows, with their terms')
    .addHelpText('after', examples('source presets'))
    .action(run(async () => (await actions()).listPresets));
}
