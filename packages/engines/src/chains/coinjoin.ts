import type { ChainTransaction } from './transaction';

const FEWEST_PARTICIPANTS = 3;
/** Equal outputs below this are carriers of inscriptions and the like, not a denomination. */
const SMALLEST_DENOMINATION = 5000n;
/** Every participant has one mixed output and at most one of change; a coordinator may take one. */
const OUTPUTS_FOR_EACH_MIXED = 2;

/**
 * A heuristic: several addresses pay in, and outputs of equal value go to as many others. A batch
 * of payouts differs in having fewer payers than equal outputs, or mostly unequal ones.
 */
export function isCoinJoin(transaction: ChainTransaction): boolean {
  if (transaction.model !== 'outputs') return false;
  const payers = new Set(transaction.inputs.map(({ address }) => address)).size;
  if (payers < FEWEST_PARTICIPANTS) return false;

  const receivers = new Map<bigint, Set<string>>();
  for (const { address, units } of transaction.outputs) {
    if (address && units >= SMALLEST_DENOMINATION)
      receivers.set(units, (receivers.get(units) ?? new Set<string>()).add(address));
  }
  const groups = [...receivers.values()].map(({ size }) => size).filter((size) => size > 1);
  const largest = Math.max(0, ...groups);
  const mixed = groups.reduce((sum, size) => sum + size, 0);
  return (
    largest >= FEWEST_PARTICIPANTS &&
    largest <= payers &&
    transaction.outputs.length <= mixed * OUTPUTS_FOR_EACH_MIXED + 1
  );
}
