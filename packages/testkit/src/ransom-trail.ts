import type { ApiClient } from '@parapet/api-client';
import { api } from '@parapet/core';
import { startEsplora, type ExplorerStandIn } from './explorers';

/** Examples from Bitcoin's specifications, in made-up parts. */
export const TRAIL = {
  victim: 'bc1qw508d6qejxtdg4y5r3zarvary0c5xw7kv8f3t4',
  ransom: 'bc1qrp33g0q5c5txsp9arysrx4k6zdkfs4nce4xj0gdcccefvpysxf3qccfmv3',
  middle: 'bc1p0xlxvlhemja6c4dqv22uapctqupfhlxm9h8z3k2e72q4k9hcz7vqzk5jj0',
  exchange: 'bc1qcr8te4kr609gcawutmrza0j4xv80jy8z306fyu',
};

/** BIP 39's first example. */
export const SEED_PHRASE = `${'abandon '.repeat(11)}about`;

/** A hosted explorer on which a ransom is paid, and goes on to an exchange. The caller stops it. */
export async function startRansomTrail(operator: ApiClient): Promise<ExplorerStandIn> {
  const { victim, ransom, middle, exchange } = TRAIL;
  const explorer = await startEsplora();
  const { chain, settings } = explorer;
  chain.spend([], { [victim]: 150_001_000 });
  chain.spend([victim], { [ransom]: 150_000_000 });
  chain.spend([ransom], { [middle]: 149_999_999 });
  chain.spend([middle], { [exchange]: 149_990_000 });
  chain.mine('2024-03-01T12:00:00Z');
  chain.rates.set('2024-03-01', 60_000);
  await operator.call(api.explorers.set, { body: { ...settings, hosted: true } });
  return explorer;
}
