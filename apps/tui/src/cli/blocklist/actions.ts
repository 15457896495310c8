import { blockListsView, deleteBlockList, renewBlockListQuestion } from '@parapet/api-client';
import { api, type AddressedBlockList, type BlockList, type NewBlockList } from '@parapet/core';
import type { Context } from '../context';
import { findNamed, listing } from '../listing';

type Named = { list: string };
type Flags = Omit<NewBlockList, 'types' | 'q'> & { type?: NewBlockList['types']; query?: string };

const find = (context: Context, { list }: Named): Promise<BlockList> =>
  findNamed(context, api.blockLists.list, 'blocklist', list);

function showAddress({ output }: Context, list: AddressedBlockList): void {
  output.done(`Have the firewall poll this address for ${list.name}. It is shown only once.`);
  output.result(list, list.url);
}

export async function addBlockList(context: Context, flags: Flags): Promise<void> {
  const { type: types, query: q, ...rest } = flags;
  const body = { ...rest, types, q };
  showAddress(context, await context.client.call(api.blockLists.create, { body }));
}

export const listBlockLists = listing(blockListsView);

export async function renewBlockList(context: Context, named: Named): Promise<void> {
  const list = await find(context, named);
  await context.confirm(renewBlockListQuestion(list));
  const params = { id: list.id };
  showAddress(context, await context.client.call(api.blockLists.renew, { params }));
}

export async function removeBlockList(context: Context, named: Named): Promise<void> {
  await context.perform(deleteBlockList, await find(context, named));
}
