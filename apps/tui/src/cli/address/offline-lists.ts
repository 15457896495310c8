import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import type { AddressFinding } from '@parapet/core';
import {
  addListing,
  listingFinding,
  topicsOf,
  type WalletList,
  type WalletListings,
} from '@parapet/engines';
import { CommandError } from '../exit';
import { standingClaimsIn } from '../list-file';

export interface OfflineLists {
  listings: WalletListings;
  lists: WalletList[];
}

/** A list that gives no date goes by its file's. */
export async function readWalletLists(
  paths: readonly string[],
  warn: (sentence: string) => void,
): Promise<OfflineLists> {
  const listings = new Map<string, AddressFinding[]>();
  const lists: WalletList[] = [];
  for (const path of new Set(paths)) {
    const file = await stat(path);
    if (file.isDirectory()) throw new CommandError(`${path} is a folder. Name a file.`);
    const [name, savedAt] = [basename(path), file.mtime.toISOString()];
    const topics = topicsOf(name);
    const claims = await standingClaimsIn(path, warn);
    // Or every address would come out as `low`.
    if (!claims.some(({ type }) => type === 'wallet'))
      throw new CommandError(`${path} holds no wallet address.`);
    const list = { name, sanctions: false, ransomware: false };
    for (const claim of claims) {
      const tags = [...(claim.tags ?? []), ...topics];
      const finding = listingFinding(name, savedAt, { ...claim, tags });
      addListing(listings, claim.value, finding);
      list.sanctions ||= claim.type === 'wallet' && tags.includes('sanctions');
      list.ransomware ||= claim.type === 'wallet' && tags.includes('ransomware');
    }
    lists.push(list);
  }
  return { listings, lists };
}
