import type { Command } from 'commander';
import { commaSeparated, examples, listCommand, listOptions, run } from '../definition';

const actions = (): Promise<typeof import('./actions')> => import('./actions');

const WALLET = 'its address, or its id from `wallet list --json`';

export function defineWallet(program: Command): void {
  const wallet = program
    .command('wallet')
    .description('watch the wallets that `address analyze` tracks')
    .addHelpText(
      'after',
      examples(
        "wallet list -q 'suspicious:true'",
        'wallet history ADDRESS',
        "wallet transactions ADDRESS -q 'direction:out'",
      ),
    );
  const verb = (name: string, description: string): Command =>
    wallet.command(name).description(description);
  listCommand(wallet, 'list the tracked wallets')
    .addHelpText('after', examples('wallet list -q suspicious:true'))
    .action(run(async () => (await actions()).listWallets));
  verb('show', 'show a wallet with its findings, balance and linked addresses')
    .argument('<wallet>', WALLET)
    .addHelpText('after', examples('wallet show ADDRESS'))
    .action(run(async () => (await actions()).showWallet));
  verb('history', 'read its history, now and from now on; this tells the explorer its address')
    .argument('<wallet>', WALLET)
    .addHelpText('after', examples('wallet history ADDRESS'))
    .action(run(async () => (await actions()).readHistory));
  verb('edit', 'change its tags, note or case')
    .argument('<wallet>', WALLET)
    .option('--tag <tag>', "in place of its own tags; '' for none", commaSeparated)
    .option('--note <text>', "'' for none")
    .option('--case <case>', "where its ransomware payments go; '' for none")
    .addHelpText('after', examples("wallet edit ADDRESS --note 'From the ransom note' --case 12"))
    .action(run(async () => (await actions()).editWallet, { ownTags: 'tag', caseId: 'case' }));
  verb('rm', 'stop tracking a wallet, and forget its transactions')
    .argument('<wallet>', WALLET)
    .addHelpText('after', examples('wallet rm ADDRESS'))
    .action(run(async () => (await actions()).removeWallet));
  listOptions(verb('transactions', 'list the transactions that were read, newest first'))
    .argument('[wallet]', 'only those of this one')
    .addHelpText('after', examples('wallet transactions ADDRESS -q direction:out'))
    .action(run(async () => (await actions()).listTransactions));
  listOptions(verb('payments', 'list payments to ransomware addresses'))
    .argument('[wallet]', 'only those of this one')
    .addHelpText('after', examples('wallet payments'))
    .action(run(async () => (await actions()).listPayments));
}
