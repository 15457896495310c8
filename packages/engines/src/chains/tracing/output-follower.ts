import { isCoinJoin } from '../coinjoin';
import { movementOf, unitsAt } from '../movement';
import type { OutputSource } from '../source';
import { proRata, totalUnits, type ChainTransaction, type OutputTransaction } from '../transaction';
import type { Fate, Follower, Parcel } from './follower';

/** Of `units` that `address` paid into a transaction. */
function spread(transaction: OutputTransaction, address: string, units: bigint): Fate {
  if (isCoinJoin(transaction)) {
    const warning = `Funds at ${address} entered a CoinJoin, past which they cannot be told from others'`;
    return { onward: [], end: 'mixing', warning };
  }
  const paidIn = totalUnits(transaction.inputs);
  const fate: Fate = { onward: [] };
  for (const [index, output] of transaction.outputs.entries()) {
    const share = proRata(output.units, units, paidIn);
    if (share === 0n) continue;
    if (output.address)
      fate.onward.push({ address: output.address, units: share, transaction, index });
    else fate.warning = `Funds at ${address} went to a script without an address`;
  }
  return fate;
}

/** Follows the very outputs that hold the funds, so an address's other business is left out. */
export class OutputFollower implements Follower {
  readonly method =
    'A heuristic, not proof: each output is followed to the transaction that spends it, and the traced part of its inputs is shared among its outputs in proportion to their value.';
  readonly requestsForPage = 1;
  private readonly transactions = new Map<string, OutputTransaction>();
  private readonly spenders = new Map<string, (string | null)[]>();

  constructor(private readonly source: OutputSource) {}

  sentBy(address: string, history: readonly ChainTransaction[]): Fate & { units: bigint } {
    const sent: Fate & { units: bigint } = { onward: [], units: 0n };
    for (const transaction of history) {
      if (transaction.model !== 'outputs') continue;
      this.transactions.set(transaction.hash, transaction);
      const paid = unitsAt(transaction.inputs, address);
      if (paid === 0n) continue;
      const { onward, ...rest } = spread(transaction, address, paid);
      // Its change counts when it is spent, which is in this history too.
      const leaving = onward.filter((parcel) => parcel.address !== address);
      for (const parcel of leaving) sent.onward.push(parcel);
      sent.units += totalUnits(leaving);
      if (rest.end) sent.units += movementOf(transaction, address).amountUnits;
      Object.assign(sent, rest);
    }
    return sent;
  }

  async follow({ address, units, transaction: { hash }, index }: Parcel): Promise<Fate> {
    const spenders = this.spenders.get(hash) ?? (await this.source.spenders(hash));
    this.spenders.set(hash, spenders);
    const spender = spenders[index];
    if (!spender) return { onward: [], end: 'unspent' };
    const next = this.transactions.get(spender) ?? (await this.source.transaction(spender));
    this.transactions.set(spender, next);
    return spread(next, address, units);
  }
}
