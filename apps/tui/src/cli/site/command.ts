import type { Command } from 'commander';
import { examples, listCommand, parseNumber, run } from '../definition';
import { defineSiteFiles } from './files-command';

const actions = (): Promise<typeof import('./actions')> => import('./actions');

export function defineSite(program: Command): void {
  const site = program
    .command('site')
    .description('monitor websites')
    .addHelpText('after', examples('site add https://example.com', 'site list -q status:error'));
  site
    .command('add')
    .description('monitor a website, starting now')
    .argument('<url>', 'an http or https address')
    .option('--name <name>', 'what to call it (default: its host)')
    .option('--interval <seconds>', 'between checks, 60 or more (default: 300)', parseNumber)
    .option('--threshold <percent>', 'the uptime to keep, 90 to 100 (default: 99)', parseNumber)
    .addHelpText('after', examples('site add https://example.com --name Shop --interval 60'))
    .action(
      run(async () => (await actions()).addSite, {
        checkInterval: 'interval',
        uptimeThreshold: 'threshold',
      }),
    );
  listCommand(site, 'list the monitored websites').action(
    run(async () => (await actions()).listSites),
  );
  site
    .command('show')
    .description('show a website with its recent checks')
    .argument('<id>')
    .action(run(async () => (await actions()).showSite));
  site
    .command('check')
    .description('check a website now; status 1 if a check is critical')
    .argument('<id>')
    .action(run(async () => (await actions()).checkSite));
  site
    .command('rm')
    .description('stop monitoring a website and delete its logs')
    .argument('<id>')
    .action(run(async () => (await actions()).removeSite));
  defineSiteFiles(site);
}
