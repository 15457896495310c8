import { api, formatCount, MAX_SCREENED_AT_ONCE, type AddressAnalysis } from '@parapet/core';
import type { Context } from '../context';

export type Screener = (addresses: string[], tracks: boolean) => Promise<AddressAnalysis[]>;

export function serverScreener({ client, output }: Context): Screener {
  return async (all, tracks) => {
    const analyses: AddressAnalysis[] = [];
    const step = tracks ? 1 : MAX_SCREENED_AT_ONCE;
    for (let from = 0; from < all.length; from += step) {
      if (from > 0) output.progress(`${formatCount(from)} of ${formatCount(all.length)}`);
      const addresses = all.slice(from, from + step);
      const [address = ''] = addresses;
      if (tracks) analyses.push(await client.call(api.addresses.analyze, { body: { address } }));
      else analyses.push(...(await client.call(api.addresses.screen, { body: { addresses } })));
    }
    return analyses;
  };
}
