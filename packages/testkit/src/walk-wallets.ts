import type { ApiClient } from '@parapet/api-client';
import { api } from '@parapet/core';
import { vi } from 'vitest';
import { startEsplora, type ExplorerStandIn } from './explorers';

export const WALLET = 'bc1qw508d6qejxtdg4y5r3zarvary0c5xw7kv8f3t4';

/** Sets an explorer that knows of one payment to the wallet, and waits to be asked. The caller stops it. */
export async function connectExplorer(
  operator: ApiClient,
): Promise<ExplorerStandIn & { id: string }> {
  const standIn = await startEsplora();
  standIn.chain.spend([], { [WALLET]: 50_000 });
  standIn.chain.mine('2024-03-01T12:00:00Z');
  const body = { ...standIn.settings, automatic: false };
  const { id } = await operator.call(api.explorers.set, { body });
  return { ...standIn, id };
}

/** Ends once the payment has its alert and its case. */
export async function readPayment(client: ApiClient, id: string): Promise<void> {
  await client.call(api.cryptoWallets.readHistory, { params: { id } });
  await vi.waitUntil(
    async () => (await client.all(api.ransomwarePayments.list))[0]?.caseId,
    15_000,
  );
}
