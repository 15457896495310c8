import type { Command } from 'commander';
import { examples, listCommand, parseNumber, run } from '../definition';
import { hexOptions } from '../hex-options';

const actions = (): Promise<typeof import('./actions')> => import('./actions');

const HELD_FILE = [
  '--file <number>',
  'one that it holds, as `show` numbers them',
  parseNumber,
] as const;

export function defineSample(program: Command): void {
  const sample = program
    .command('sample')
    .description('read the analyses of programs, documents, mail and archives')
    .addHelpText(
      'after',
      examples(
        'import --as sample invoice.docm',
        "sample list -q 'verdict:malicious'",
        'sample show invoice.docm',
        'sample strings parcel.zip --file 1 --contains http',
        'sample again parcel.zip --password -',
      ),
    );
  listCommand(sample, 'list analyses, newest first')
    .addHelpText('after', examples('sample list -q verdict:malicious'))
    .action(run(async () => (await actions()).listAnalyses));
  const verb = (name: string, description: string): Command =>
    sample
      .command(name)
      .description(description)
      .argument('<analysis>', "its id, or a file's SHA-256 or name for the newest of it");
  verb('show', 'show the verdict, its reasons and all that was found')
    .option(...HELD_FILE)
    .addHelpText('after', examples('sample show parcel.zip --file 1'))
    .action(run(async () => (await actions()).showAnalysis));
  verb('strings', 'list ASCII and UTF-16 strings with their offsets')
    .option(...HELD_FILE)
    .option('--contains <text>', 'only those that hold this')
    .option('--limit <count>', 'at most this many, up to 10000 (default: 500)', parseNumber)
    .addHelpText('after', examples('sample strings invoice.docm --contains http'))
    .action(run(async () => (await actions()).listStrings));
  hexOptions(verb('hex', 'print some of its bytes').option(...HELD_FILE))
    .addHelpText('after', examples('sample hex invoice.docm --offset 0x400 --length 64'))
    .action(run(async () => (await actions()).printBytes));
  verb('again', "analyze it with today's rules and intelligence, and wait")
    .option('--password <password>', 'of its archives; - reads it from standard input')
    .addHelpText('after', examples('sample again parcel.zip --password -'))
    .action(run(async () => (await actions()).analyzeAgain));
  verb('detonate', 'have a sandbox run it, and wait for the report')
    .argument('<environment>', 'its id or name in `parapet sandbox list`')
    .option('--no-wait', 'return once it is queued')
    .addHelpText('after', examples('sample detonate invoice.docm win10'))
    .action(run(async () => (await actions()).detonate));
  verb('save', 'save the sample in a zip whose password is "infected"; audited')
    .argument('<file>', '- for standard output')
    .addHelpText('after', examples('sample save invoice.docm sample.zip'))
    .action(run(async () => (await actions()).saveSample));
  verb('rm', 'delete an analysis, and its sample unless something else needs it')
    .addHelpText('after', examples('sample rm invoice.docm'))
    .action(run(async () => (await actions()).deleteAnalysis));
}
