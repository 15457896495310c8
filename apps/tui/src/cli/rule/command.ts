import type { Command } from 'commander';
import { examples, listCommand, run } from '../definition';

const actions = (): Promise<typeof import('./actions')> => import('./actions');
const texts = (): Promise<typeof import('./texts')> => import('./texts');

const FILE = 'Sigma or YARA rules; - is standard input';

function forSome(rule: Command, verb: string, description: string): Command {
  return rule
    .command(verb)
    .description(description)
    .argument('[rules...]', 'ids or titles')
    .option('-q, --query <query>', 'all that match a query');
}

export function defineRule(program: Command): void {
  const rule = program
    .command('rule')
    .description('manage and try Sigma and YARA rules')
    .addHelpText(
      'after',
      examples(
        "rule list -q 'enabled:true and logs:not-collected'",
        'rule check pack.yar',
        'rule backtest draft.yml --since 7d',
        "rule enable -q 'logSource:linux* and severity:medium'",
      ),
    );
  listCommand(rule, 'list the rules').action(run(async () => (await actions()).listRules));
  rule
    .command('show')
    .description('show a rule with its text')
    .argument('<rule>', 'its id or title')
    .action(run(async () => (await actions()).showRule));
  rule
    .command('add')
    .description('add rules; `parapet import` also updates them, and takes folders')
    .argument('<file>', FILE)
    .option('--off', 'leave them turned off')
    .action(run(async () => (await texts()).addRules));
  forSome(rule, 'enable', 'turn rules on, and match them against the stored events')
    .option('--severity <severity>', "of their alerts; `written` restores the rule's own")
    .action(run(async () => (await actions()).enableRules));
  forSome(rule, 'disable', 'turn rules off').action(
    run(async () => (await actions()).disableRules),
  );
  forSome(rule, 'share', 'share our own rules with every organisation').action(
    run(async () => (await actions()).shareRules),
  );
  forSome(rule, 'rm', 'delete rules that were written or imported').action(
    run(async () => (await actions()).removeRules),
  );
  rule
    .command('check')
    .description('validate rules, with no server; status 1 if any is broken')
    .argument('<files...>', FILE)
    .action(run(async () => (await texts()).checkRules));
  rule
    .command('backtest')
    .description('match a Sigma rule against the stored events, opening no alert')
    .argument('<rule>', 'a file, or the id or title of a stored rule')
    .option('--since <time>', 'a time, or an age such as 7d (default: all time)')
    .action(run(async () => (await texts()).backtestRule));
  rule
    .command('export')
    .description('write rules as one file, with their authors and licences')
    .argument('[file]', 'default: standard output')
    .option('-q, --query <query>', 'only those that match a query')
    .option('--yara', 'the YARA rules, not the Sigma ones; implied by a name in .yar')
    .action(run(async () => (await texts()).exportRules));
  rule
    .command('coverage')
    .description('list the ATT&CK techniques, with their rules and alerts')
    .action(run(async () => (await actions()).showCoverage));
}
