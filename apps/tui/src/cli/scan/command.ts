import { Option, type Command } from 'commander';
import { examples, parseNumber, repeated, run } from '../definition';

export function defineScan(program: Command): void {
  program
    .command('scan')
    .description('run rules and indicators over logs and files, with no server')
    .argument(
      '<files...>',
      'logs, programs or documents, or folders or archives of them; - is standard input',
    )
    .option(
      '--rules <path>',
      'Sigma or YARA rules in place of the built-in ones: a file, folder or archive',
      repeated,
    )
    .option('--built-in', 'run the built-in rules as well as those of --rules')
    .option('--iocs <file>', 'also look for the indicators in a list, STIX or MISP file', repeated)
    .addOption(
      new Option(
        '--fail-on <severity>',
        'end with status 1 at a finding this grave or graver',
      ).choices(['info', 'low', 'medium', 'high', 'critical']),
    )
    .option('--ignore-logsource', 'show every record to every rule')
    .option('--tz <zone>', 'the zone of times that name none (default: UTC)')
    .option('--year <year>', 'the year of the first time that names none', parseNumber)
    .option('--archive-password <password>', 'tried on zips before "infected"')
    .option('--time-limit <seconds>', 'for each program or document (default: 120)', parseNumber)
    .addHelpText(
      'after',
      examples(
        'scan Security.evtx Sysmon.evtx',
        'scan collection.zip --rules sigma/rules --iocs incident.txt --json',
        'scan /var/log --fail-on high',
        'scan invoice.eml downloads --rules pack.yar --built-in',
      ),
    )
    .action(run(async () => (await import('./actions')).scan));
}
