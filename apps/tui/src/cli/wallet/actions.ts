import {
  code,
  historyCaveat,
  paymentsView,
  readHistoryOf,
  refuseWalletSecrets,
  stopTracking,
  transactionsView,
  walletsView,
  type View,
} from '@parapet/api-client';
import { api, fieldIs, pluralise, type CryptoWallet } from '@parapet/core';
import { setTimeout } from 'node:timers/promises';
import { walletDetails } from '../../details/wallet';
import type { Context } from '../context';
import type { Action } from '../definition';
import { CommandError, EXIT } from '../exit';
import { listing, type ListInput } from '../listing';
import { findByAddress } from './by-address';

const POLL_MS = 250;

type Chosen = { wallet: string };

const findWallet = (context: Context, given: string): Promise<CryptoWallet> =>
  findByAddress(context, api.cryptoWallets.list, 'wallet', given);

export const listWallets = listing(walletsView, walletsView.columns);

export async function showWallet(context: Context, input: Chosen): Promise<void> {
  const wallet = await findWallet(context, input.wallet);
  context.output.details(wallet, walletDetails(wallet));
}

export async function readHistory(context: Context, input: Chosen): Promise<void> {
  const { client, output } = context;
  let wallet = await findWallet(context, input.wallet);
  const action = readHistoryOf(wallet);
  if (action.confirm) await context.confirm(action.confirm(wallet));
  output.progress(await action.run(client, wallet));
  for (;;) {
    wallet = await client.call(api.cryptoWallets.get, { params: { id: wallet.id } });
    if (wallet.history !== 'reading') break;
    await setTimeout(POLL_MS);
  }
  if (wallet.history !== 'read')
    throw new CommandError(historyCaveat(wallet) ?? 'It could not be read', EXIT.failed);
  output.done(`Read ${pluralise(wallet.transactionCount ?? 0, 'transaction')}`);
  output.details(wallet, walletDetails(wallet));
}

export async function editWallet(
  context: Context,
  input: Chosen & { tag?: string[]; note?: string; case?: string },
): Promise<void> {
  const { client, output } = context;
  const { tag, note, case: number } = input;
  if ([tag, note, number].every((value) => value === undefined))
    throw new CommandError('Give --tag, --note or --case');
  await refuseWalletSecrets(input);
  const { id } = await findWallet(context, input.wallet);
  const one = number ? await client.call(api.cases.get, { params: { id: number } }) : null;
  const caseId = number === undefined ? undefined : (one?.id ?? null);
  const body = { ownTags: tag?.filter(Boolean), note, caseId };
  const wallet = await client.call(api.cryptoWallets.update, { params: { id }, body });
  output.details(wallet, walletDetails(wallet));
}

export async function removeWallet(context: Context, input: Chosen): Promise<void> {
  await context.perform(stopTracking, await findWallet(context, input.wallet));
}

/** An empty list must not pass for a quiet wallet, where its history was never read. */
function listingOfHistories<Item extends { hash: string }>(
  view: View<Item>,
): Action<ListInput & Partial<Chosen>> {
  const hash = { title: 'Hash', cell: (item: Item) => code(item.hash), priority: 'low' } as const;
  const columns = [...view.columns, hash];
  return async (context, { wallet: given, ...input }) => {
    if (given === undefined) {
      await listing(view, columns)(context, input);
      const { withoutHistory } = await context.client.call(api.cryptoWallets.summary);
      if (withoutHistory > 0)
        context.output.warn(`No history was read for ${pluralise(withoutHistory, 'wallet')}.`);
      return;
    }
    const wallet = await findWallet(context, given);
    await listing({ ...view, only: fieldIs('walletId', wallet.id) }, columns)(context, input);
    const caveat = historyCaveat(wallet);
    if (caveat) context.output.warn(caveat);
  };
}

export const listTransactions = listingOfHistories(transactionsView);
export const listPayments = listingOfHistories(paymentsView);
