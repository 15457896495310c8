import { Option, type Command } from 'commander';
import { examples, listCommand, listOptions, parseNumber, repeated, run } from '../definition';
import { defineSiteFiles } from './files-command';
import { checkOptions, clearingOptions, monitorOptions, SETTING_FLAGS } from './options';

const actions = (): Promise<typeof import('./actions')> => import('./actions');

const ADDRESS = 'http(s)://…, tcp://host:port or dns://name';

function defineChanges(site: Command): void {
  const add = site.command('add').description('monitor a website, a port, a record or a job');
  monitorOptions(add.argument('[url]', ADDRESS))
    .addHelpText(
      'after',
      examples(
        'site add https://example.com --name Shop --interval 60 --tag prod',
        "site add https://example.com/up --json-condition '$.status == ok'",
        'site add dns://example.com --record MX --expect mail.example.com',
        "site add --push --name 'Nightly backup' --interval 90000",
      ),
    )
    .action(run(async () => (await actions()).addSite, SETTING_FLAGS));
  const edit = site
    .command('edit')
    .description('change the settings that are given')
    .argument('<id>', 'in `parapet site list`')
    .option('--url <url>', ADDRESS);
  clearingOptions(monitorOptions(edit))
    .addHelpText('after', examples('site edit ID --interval 300 --tag prod'))
    .action(run(async () => (await actions()).editSite, SETTING_FLAGS));
  site
    .command('renew-push')
    .description('give a push monitor a new address')
    .argument('<id>', 'in `parapet site list`')
    .addHelpText('after', examples('site renew-push ID'))
    .action(run(async () => (await actions()).renewPushUrl));
}

function defineReading(site: Command): void {
  listCommand(site, 'list the monitored websites')
    .addHelpText('after', examples('site list -q state:down'))
    .action(run(async () => (await actions()).listSites));
  site
    .command('show')
    .description("show a website's uptime, latency, outages, certificate, findings and settings")
    .argument('<id>', 'in `parapet site list`')
    .option('--window <window>', 'of the chart: 24h, 7d, 30d or 90d', '24h')
    .addHelpText('after', examples('site show ID --window 7d'))
    .action(run(async () => (await actions()).showSite));
  listOptions(site.command('outages').argument('[id]', 'in `parapet site list`'))
    .description('list the outages of one website, or of all')
    .addHelpText('after', examples('site outages --limit 20'))
    .action(run(async () => (await actions()).listOutages));
  listOptions(site.command('logs').argument('[id]', 'in `parapet site list`'), '100')
    .description('list the checks of one website, or of all')
    .addHelpText('after', examples('site logs ID --limit 10'))
    .action(run(async () => (await actions()).listLogs));
  site
    .command('badges')
    .description("list the addresses of a website's badges on published status pages")
    .argument('<id>', 'in `parapet site list`')
    .addHelpText('after', examples('site badges ID'))
    .action(run(async () => (await import('./badges')).listBadges));
}

function defineChecks(site: Command): void {
  site
    .command('check')
    .description('check a website now; status 1 if a check is critical')
    .argument('<id>', 'in `parapet site list`')
    .addHelpText('after', examples('site check ID'))
    .action(run(async () => (await actions()).checkSite));
  const probe = site
    .command('probe')
    .description('check an address once, with no server; status 1 if a check is critical')
    .argument('<url>', ADDRESS)
    .addOption(
      new Option('--fail-on <status>', 'the least that fails')
        .choices(['warning', 'critical'])
        .default('critical'),
    )
    .option('--min-grade <grade>', 'fail below this, such as B+', (grade) => grade.toUpperCase())
    .option('--min-score <score>', 'fail below this security score', parseNumber);
  checkOptions(probe)
    .addHelpText(
      'after',
      examples('site probe https://example.com --keyword Welcome --min-grade B'),
    )
    .action(run(async () => (await import('./probe')).probeSite, SETTING_FLAGS));
}

const BULK_VERBS = [
  ['pause', 'pause', 'stop checking websites for now'],
  ['resume', 'resume', 'check them again'],
  ['tag', 'tag', 'add tags to websites'],
  ['untag', 'untag', 'remove tags from websites'],
  ['rm', 'delete', 'stop monitoring websites and delete their logs'],
] as const;

function defineBulk(site: Command): void {
  for (const [verb, action, description] of BULK_VERBS) {
    const tag = verb.endsWith('tag') ? ' --tag prod' : '';
    const command = site
      .command(verb)
      .description(description)
      .argument('[ids...]', 'in `parapet site list`')
      .option('-q, --query <query>', "in place of ids: those that match; '*' is all")
      .addHelpText('after', examples(`site ${verb} ID${tag}`, `site ${verb} -q tags:shop${tag}`))
      .action(run(async () => (await actions()).onSites(action), { tags: 'tag' }));
    if (tag) command.requiredOption('--tag <tag>', 'repeatable', repeated);
  }
}

export function defineSite(program: Command): void {
  const site = program
    .command('site')
    .description('monitor websites')
    .addHelpText(
      'after',
      examples(
        'site add https://example.com',
        'site list -q state:down',
        'site pause -q tags:staging',
      ),
    );
  defineChanges(site);
  defineReading(site);
  defineChecks(site);
  defineBulk(site);
  defineSiteFiles(site);
}
