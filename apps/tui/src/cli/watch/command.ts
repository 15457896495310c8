import type { Command } from 'commander';
import { examples, listCommand, run } from '../definition';

const actions = (): Promise<typeof import('./actions')> => import('./actions');

export function defineWatch(program: Command): void {
  const watch = program
    .command('watch')
    .description('watch domains and company names in leak and breach notices')
    .addHelpText('after', examples('watch add example.com', "watch add 'Larkspur Ltd'"));
  watch
    .command('add')
    .description('watch a term, and look for it in every stored notice')
    .argument('<term>', 'a domain or a company name')
    .option('--kind <kind>', 'domain or name (default: whatever reads as a domain is one)')
    .addHelpText('after', examples('watch add example.com'))
    .action(run(async () => (await actions()).addTerm));
  listCommand(watch, 'list the watched terms')
    .addHelpText('after', examples('watch list'))
    .action(run(async () => (await actions()).listTerms));
  watch
    .command('rm')
    .description('stop watching a term')
    .argument('<term>', 'the term or its id')
    .addHelpText('after', examples('watch rm example.com'))
    .action(run(async () => (await actions()).removeTerm));
}

export function defineLeak(program: Command): void {
  const leak = program
    .command('leak')
    .description('read leak and breach notices')
    .addHelpText('after', examples('leak list', "leak list --all -q 'type:breach and passwords'"));
  listCommand(leak, 'list the notices that name a watched term, newest first')
    .option('--all', 'every notice, whoever it names')
    .addHelpText('after', examples('leak list --all --limit 20'))
    .action(run(async () => (await actions()).listNotices));
  leak
    .command('show')
    .description('show a notice in full')
    .argument('<id>', 'in `parapet leak list`')
    .addHelpText('after', examples('leak show ID'))
    .action(run(async () => (await actions()).showNotice));
}
