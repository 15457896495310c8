import type { Command } from 'commander';
import { examples, listCommand, run } from '../definition';

const actions = (): Promise<typeof import('./actions')> => import('./actions');
const NAME = ['<name>', 'its id, ATT&CK id, name or alias'] as const;

const NOUNS = [
  { noun: 'actor', plural: 'threat actors', query: 'targets:energy', sample: 'G0034' },
  { noun: 'campaign', plural: 'campaigns', query: 'active:true', sample: 'C0028' },
  { noun: 'technique', plural: 'techniques', query: 'tactics:impact', sample: 'T1566' },
  { noun: 'software', plural: 'malware and tools', query: 'type:tool', sample: 'S0002' },
  { noun: 'report', plural: 'intelligence reports', query: 'type:report', sample: 'ID' },
] as const;

export function defineKnowledge(program: Command): void {
  for (const { noun, plural, query, sample } of NOUNS) {
    const command = program
      .command(noun)
      .description(`list and show ${plural}`)
      .addHelpText('after', examples(`${noun} list -q ${query}`, `${noun} show ${sample}`));
    listCommand(command, `list ${plural}`)
      .addHelpText('after', examples(`${noun} list -q ${query}`))
      .action(run(async () => (await actions()).LISTS[noun]));
    command
      .command('show')
      .description('show one, with its relations and sources')
      .argument(...NAME)
      .addHelpText('after', examples(`${noun} show ${sample}`))
      .action(run(async () => (await actions()).showing(noun)));
    command
      .command('graph')
      .description('show what one is related to, as a tree')
      .argument(...NAME)
      .addHelpText('after', examples(`${noun} graph ${sample}`))
      .action(run(async () => (await actions()).graphing(noun)));
  }
}

export function defineIocGraph(ioc: Command): void {
  ioc
    .command('graph')
    .description('show what an indicator is related to, as a tree')
    .argument('<value>', 'an address, domain, URL or hash, defanged or not')
    .addHelpText('after', examples('ioc graph 203.0.113.7'))
    .action(run(async () => (await actions()).showGraph));
}
