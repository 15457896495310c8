import { Argument, Option, type Command } from 'commander';
import { examples, listCommand, listOptions, run } from '../definition';
import { defineIocGraph } from '../knowledge/command';

const actions = (): Promise<typeof import('./actions')> => import('./actions');
const marks = (): Promise<typeof import('./marks')> => import('./marks');

const VALUE = 'an address, network, domain, URL or hash, defanged or not';

export const audienceOption = (): Option =>
  new Option('--audience <tlp>', 'leave out what is marked above this level')
    .choices(['clear', 'green', 'amber', 'amber+strict', 'red'])
    .argParser((level) => level.toLowerCase().replace('tlp:', ''))
    .default('green');

function defineReading(ioc: Command): void {
  listCommand(ioc, 'list indicators')
    .addOption(new Option('--sighted', 'only those that are in the logs').preset('true'))
    .addHelpText('after', examples('ioc list -q type:domain --sighted'))
    .action(run(async () => (await actions()).listIndicators));
  ioc
    .command('lookup')
    .description('show the indicators that values match')
    .argument('<value...>', `${VALUE}; - reads a list or any text from standard input`)
    .option('--each', 'a row for each value, also for those that match nothing')
    .addOption(
      new Option('--fail-on <match>', 'exit with status 1 if any value is').choices([
        'malicious',
        'listed',
      ]),
    )
    .addHelpText(
      'after',
      examples(
        "ioc lookup 203.0.113.7 'bad[.]example'",
        'ioc lookup - --each --fail-on malicious < values.txt',
      ),
    )
    .action(run(async () => (await actions()).lookUp, { values: 'value' }));
  ioc
    .command('show')
    .description('show what each source says of a value, and its sightings')
    .argument('<value>', VALUE)
    .addHelpText('after', examples('ioc show 203.0.113.7'))
    .action(run(async () => (await actions()).showIndicator));
  ioc
    .command('extract')
    .description('list the indicators in a report, storing nothing')
    .argument('<file>', 'a text file, or -')
    .option('--sure', 'leave out the doubtful, such as what may be a file name')
    .addHelpText('after', examples('ioc extract report.txt --sure'))
    .action(run(async () => (await actions()).extract));
}

function defineMarks(ioc: Command): void {
  ioc
    .command('mark')
    .description('allow values, mark them as false positives, or alert on them anyway')
    .addArgument(new Argument('<kind>').choices(['false-positive', 'allowed', 'alert']))
    .argument('<value...>', VALUE)
    .option('--note <text>', 'why')
    .addHelpText('after', examples("ioc mark allowed 198.51.100.7 --note 'Our own scanner'"))
    .action(run(async () => (await marks()).mark, { values: 'value' }));
  ioc
    .command('unmark')
    .description('take marks back')
    .argument('<value...>', VALUE)
    .addHelpText('after', examples('ioc unmark 198.51.100.7'))
    .action(run(async () => (await marks()).unmark));
  listOptions(ioc.command('marks').description('list the allow list and the other marks'))
    .addHelpText('after', examples('ioc marks'))
    .action(run(async () => (await marks()).listMarks));
}

export function defineIoc(program: Command): void {
  const ioc = program
    .command('ioc')
    .description('list, look up, mark and export indicators')
    .addHelpText(
      'after',
      examples(
        'ioc list -q type:domain --sighted',
        'ioc lookup 203.0.113.7',
        'ioc lookup - --each --fail-on malicious < values.txt',
        'ioc export shared.json --format stix --audience amber',
      ),
    );
  defineReading(ioc);
  defineIocGraph(ioc);
  defineMarks(ioc);
  ioc
    .command('export')
    .description('write the malicious indicators as STIX 2.1, a MISP event or CSV')
    .argument('[file]', 'standard output by default')
    .addOption(new Option('--format <format>').choices(['stix', 'misp', 'csv']).default('stix'))
    .addOption(audienceOption())
    .option('-q, --query <query>', 'only those that match a query')
    .option('--sighted', 'only those that are in the logs')
    .option('--all', 'also those that are not malicious')
    .addHelpText('after', examples('ioc export shared.json --format stix --audience amber'))
    .action(run(async () => (await import('./export')).exportIndicators));
}
