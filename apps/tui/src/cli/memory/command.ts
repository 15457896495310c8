import type { Command } from 'commander';
import { examples, listCommand, listOptions, run } from '../definition';
import { hexOptions } from '../hex-options';

const actions = (): Promise<typeof import('./actions')> => import('./actions');

export function defineMemory(program: Command): void {
  const memory = program
    .command('memory')
    .description('read what was found in memory dumps')
    .addHelpText(
      'after',
      examples(
        'import workstation.mem',
        'memory attach workstation.mem pstree.json netscan.json',
        'memory show workstation.mem',
        'memory hex workstation.mem --offset 0x1f400',
      ),
    );
  listCommand(memory, 'list dumps, newest first')
    .addHelpText('after', examples('memory list -q status:completed'))
    .action(run(async () => (await actions()).listDumps));
  listOptions(memory.command('analyses').description('list the verdict on each dump'))
    .addHelpText('after', examples('memory analyses -q verdict:malicious'))
    .action(run(async () => (await actions()).listAnalyses));
  const verb = (name: string, description: string): Command =>
    memory
      .command(name)
      .description(description)
      .argument('<dump>', "its id, or a file's SHA-256 or name for the newest of it");
  verb('show', 'show its verdict, matches, processes, connections and custody')
    .addHelpText('after', examples('memory show workstation.mem'))
    .action(run(async () => (await actions()).showDump));
  verb('attach', 'attach the JSON that plugins of Volatility 3 wrote')
    .argument('<files...>')
    .addHelpText('after', examples('memory attach workstation.mem pstree.json netscan.json'))
    .action(run(async () => (await actions()).attachOutput));
  hexOptions(verb('hex', 'print some of its bytes; audited'))
    .addHelpText('after', examples('memory hex workstation.mem --offset 0x1f400'))
    .action(run(async () => (await actions()).printBytes));
  verb('again', "scan it with today's rules and intelligence, and wait")
    .addHelpText('after', examples('memory again workstation.mem'))
    .action(run(async () => (await actions()).analyzeAgain));
  verb('stop', 'stop its upload or its scan')
    .addHelpText('after', examples('memory stop workstation.mem'))
    .action(run(async () => (await actions()).stopDump));
  verb('rm', 'delete a dump and its analysis')
    .addHelpText('after', examples('memory rm workstation.mem'))
    .action(run(async () => (await actions()).deleteDump));
  memory
    .command('folder')
    .description("list the files in the server's folder for dumps")
    .addHelpText('after', examples('memory folder'))
    .action(run(async () => (await actions()).listFolder));
  memory
    .command('take')
    .description("analyze a file of the server's folder, and wait")
    .argument('<name>')
    .addHelpText('after', examples('memory take workstation.mem'))
    .action(run(async () => (await actions()).takeDump));
}
