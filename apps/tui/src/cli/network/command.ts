import type { Command } from 'commander';
import { examples, listOptions, parseNumber, run } from '../definition';

const actions = (): Promise<typeof import('./actions')> => import('./actions');

function trafficOptions(command: Command): Command {
  return command
    .option('--since <time>', 'a time, or an age such as 24h (default: all time)')
    .option('--until <time>', 'likewise')
    .option('--capture <id>', 'only what one capture holds');
}

export function defineNetwork(program: Command): void {
  const network = program
    .command('network')
    .description('look into the traffic of captures, Zeek and Suricata')
    .addHelpText(
      'after',
      examples(
        "network sessions -q 'destinationPort:443' --sort -bytesTransferred --limit 20",
        "network dns -q 'suspicious:true'",
        'network stream ID --hex',
        'network pcap ID - | wireshark -k -i -',
      ),
    );
  const verb = (name: string, description: string): Command =>
    network.command(name).description(description);
  trafficOptions(listOptions(verb('sessions', 'list sessions, newest first')))
    .addHelpText('after', examples('network sessions -q destinationPort:443 --since 24h'))
    .action(run(async () => (await actions()).listSessions));
  trafficOptions(listOptions(verb('dns', 'list DNS queries with their answers')))
    .addHelpText('after', examples('network dns -q suspicious:true'))
    .action(run(async () => (await actions()).listLookups));
  listOptions(verb('threats', 'list the alerts about traffic'))
    .option('--status <status>', 'open, acknowledged, closed or all (default: the unclosed)')
    .addHelpText('after', examples('network threats --status all'))
    .action(run(async () => (await actions()).listThreats));
  listOptions(verb('captures', 'list imported captures, with what could not be decoded'))
    .addHelpText('after', examples('network captures'))
    .action(run(async () => (await actions()).listCaptures));
  trafficOptions(verb('overview', 'show protocols, top talkers and conversations'))
    .addHelpText('after', examples('network overview --since 24h'))
    .action(run(async () => (await actions()).showOverview));
  verb('show', 'show a session with its records and alerts')
    .argument('<id>', 'in `parapet network sessions`')
    .addHelpText('after', examples('network show ID'))
    .action(run(async () => (await actions()).showSession));
  verb('stream', 'print what the two ends of a captured session sent')
    .argument('<id>', 'in `parapet network sessions`')
    .option('--hex', 'as a hex dump')
    .option('--bytes <count>', 'at most this many, up to 1048576 (default: 65536)', parseNumber)
    .addHelpText('after', examples('network stream ID --hex --bytes 4096'))
    .action(run(async () => (await actions()).printStream));
  verb('pcap', 'save the packets of a captured session')
    .argument('<id>', 'in `parapet network sessions`')
    .argument('<file>', '- for standard output')
    .addHelpText('after', examples('network pcap ID session.pcap'))
    .action(run(async () => (await actions()).savePcap));
}
