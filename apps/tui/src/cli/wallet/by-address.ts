import { refuseWalletSecrets } from '@parapet/api-client';
import { fieldIs, type ListEndpoint } from '@parapet/core';
import { walletKey } from '@parapet/engines';
import type { Context } from '../context';
import { CommandError } from '../exit';

const SHORTEST_START = 8;

/** By its id, its address in any valid spelling, or as much of that as a narrow table shows. */
export async function findByAddress<Item extends { id: string; address: string }>(
  context: Context,
  endpoint: ListEndpoint<Item>,
  noun: string,
  given: string,
): Promise<Item> {
  await refuseWalletSecrets({ given });
  const key = walletKey(given);
  const q = `${fieldIs('id', given)} or ${fieldIs('address', key)}`;
  const alike = await context.client.all(endpoint, { query: { q } });
  const exact = alike.filter(({ id, address }) => id === given || walletKey(address) === key);
  const begun = alike.filter(
    ({ address }) => given.length >= SHORTEST_START && address.startsWith(given),
  );
  const [first, another] = exact.length > 0 ? exact : begun;
  if (!first) throw new CommandError(`There is no "${given}" in \`parapet ${noun} list\``);
  if (another) throw new CommandError('Several match. Give the whole address, and one --org');
  return first;
}
