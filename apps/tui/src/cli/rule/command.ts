import type { Command } from 'commander';
import { examples, listCommand, parseNumber, run } from '../definition';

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
  listCommand(rule, 'list the rules')
    .addHelpText('after', examples('rule list -q enabled:true --sort -hits'))
    .action(run(async () => (await actions()).listRules));
  rule
    .command('show')
    .description('show a rule with its text')
    .argument('<rule>', 'its id or title')
    .addHelpText('after', examples('rule show ID'))
    .action(run(async () => (await actions()).showRule));
  rule
    .command('add')
    .description('add rules; `parapet import` also updates them, and takes folders')
    .argument('<file>', FILE)
    .option('--off', 'leave them turned off')
    .addHelpText('after', examples('rule add draft.yml --off'))
    .action(run(async () => (await texts()).addRules));
  rule
    .command('edit')
    .description('replace the text of a rule that was written or imported')
    .argument('<rule>', 'its id or title')
    .argument('<file>', 'the new text; - is standard input')
    .option('--if-version <number>', 'refuse if someone has changed the rule since', parseNumber)
    .addHelpText('after', examples('rule edit ID draft.yml'))
    .action(run(async () => (await texts()).editRule, { text: 'file', version: 'ifVersion' }));
  forSome(rule, 'enable', 'turn rules on, and match them against the stored events')
    .option('--severity <severity>', "of their alerts; `written` restores the rule's own")
    .addHelpText('after', examples('rule enable ID --severity high'))
    .action(run(async () => (await actions()).enableRules));
  forSome(rule, 'disable', 'turn rules off')
    .addHelpText('after', examples('rule disable -q logs:not-collected'))
    .action(run(async () => (await actions()).disableRules));
  forSome(rule, 'share', 'share our own rules with every organisation')
    .addHelpText('after', examples('rule share ID'))
    .action(run(async () => (await actions()).shareRules));
  forSome(rule, 'rm', 'delete rules that were written or imported')
    .addHelpText('after', examples('rule rm ID'))
    .action(run(async () => (await actions()).removeRules));
  rule
    .command('check')
    .description('validate rules, with no server; status 1 if any is broken')
    .argument('<files...>', FILE)
    .addHelpText('after', examples('rule check draft.yml pack.yar'))
    .action(run(async () => (await texts()).checkRules));
  rule
    .command('backtest')
    .description('match a Sigma rule against the stored events, opening no alert')
    .argument('<rule>', 'a file, or the id or title of a stored rule')
    .option('--since <time>', 'a time, or an age such as 7d (default: all time)')
    .addHelpText('after', examples('rule backtest draft.yml --since 7d'))
    .action(run(async () => (await texts()).backtestRule));
  rule
    .command('export')
    .description('write rules as one file, with their authors and licences')
    .argument('[file]', 'default: standard output')
    .option('-q, --query <query>', 'only those that match a query')
    .option('--yara', 'the YARA rules, not the Sigma ones; implied by a name in .yar')
    .addHelpText('after', examples('rule export enabled.yml -q enabled:true'))
    .action(run(async () => (await texts()).exportRules));
  rule
    .command('coverage')
    .description('list the ATT&CK techniques, with their rules and alerts')
    .addHelpText('after', examples('rule coverage'))
    .action(run(async () => (await actions()).showCoverage));
}
