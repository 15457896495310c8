import type { Command } from 'commander';
import { examples, run } from '../definition';

const files = (): Promise<typeof import('./files')> => import('./files');

export function defineSiteFiles(site: Command): void {
  site
    .command('import')
    .description('add the monitors of Uptime Kuma, Gatus, a CSV or a list of addresses')
    .argument('<file>', "Kuma's backup or kuma.db, YAML, CSV or text; - for standard input")
    .option('--dry-run', 'say what would happen, and change nothing')
    .addHelpText('after', examples('site import kuma.db --dry-run', 'site import config.yaml'))
    .action(run(async () => (await files()).importSites));
  site
    .command('export')
    .description('write the websites and maintenance windows as YAML, without secrets')
    .argument('[file]', 'default: standard output')
    .addHelpText('after', examples('site export sites.yml'))
    .action(run(async () => (await files()).exportSites));
  site
    .command('apply')
    .description('make the websites match a YAML file, wholly or not at all')
    .argument('<file>', 'as `site export` writes it; - for standard input')
    .option('--dry-run', 'show the plan, and change nothing')
    .option('--prune', 'also delete what the file does not list, after asking')
    .addHelpText(
      'after',
      examples('site apply sites.yaml --dry-run', 'site apply sites.yaml --prune --yes'),
    )
    .action(run(async () => (await files()).applySites));
}
