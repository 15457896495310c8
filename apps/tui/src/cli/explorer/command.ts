import type { Command } from 'commander';
import { examples, listCommand, run } from '../definition';

const actions = (): Promise<typeof import('./actions')> => import('./actions');

const EXPLORER = ['<explorer>', 'its id or its host'] as const;

export function defineExplorer(program: Command): void {
  const explorer = program
    .command('explorer')
    .description('choose where blockchains are read')
    .addHelpText(
      'after',
      examples('explorer set esplora https://explorer.example.com/api', 'explorer list'),
    );
  explorer
    .command('set')
    .description("set a chain's explorer, in place of any that it had")
    .argument('<kind>', 'esplora for Bitcoin, blockscout for Ethereum')
    .argument('<url>', 'the address of its API')
    .option('--network <network>', 'mainnet, testnet or regtest (default: mainnet)')
    .option('--key <secret>', 'its API key; - reads it from standard input')
    .option('--no-key', 'remove the stored key')
    .option('--own', 'you run it, so no third party learns the addresses')
    .option('--automatic', 'ask it about every tracked wallet (default: only with --own)')
    .option('--no-automatic', 'ask it only about wallets whose history someone asks for')
    .addHelpText(
      'after',
      examples(
        'explorer set esplora https://mempool.space/api',
        'explorer set esplora http://esplora.internal:3000 --own',
        'explorer set blockscout https://api.blockscout.com/1 --key -',
      ),
    )
    .action(run(async () => (await actions()).setExplorer));
  listCommand(explorer, 'list the explorers')
    .addHelpText('after', examples('explorer list'))
    .action(run(async () => (await actions()).listExplorers));
  explorer
    .command('test')
    .description('ask for its newest block, naming no address; status 1 if that fails')
    .argument(...EXPLORER)
    .addHelpText('after', examples('explorer test explorer.example.com'))
    .action(run(async () => (await actions()).testExplorer));
  explorer
    .command('rm')
    .description('remove an explorer, keeping what was read from it')
    .argument(...EXPLORER)
    .addHelpText('after', examples('explorer rm explorer.example.com'))
    .action(run(async () => (await actions()).deleteExplorer));
}
