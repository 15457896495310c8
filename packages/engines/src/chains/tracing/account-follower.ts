import { balanceChange, movementOf } from '../movement';
import { heightOf, type AccountSource, type Stretch } from '../source';
import { proRata, totalUnits, type ChainTransaction } from '../transaction';
import type { Fate, Follower, Parcel } from './follower';

/** One busy address, such as an exchange's, must not take the whole budget. */
const PAGES_FOR_AN_ADDRESS = 4;

function paidBy(address: string, transaction: ChainTransaction): Parcel[] {
  if (transaction.model !== 'accounts') return [];
  return transaction.transfers.flatMap(({ from, to, units }, index) =>
    from === address && to !== address && units > 0n
      ? { address: to, units, transaction, index }
      : [],
  );
}

/** Oldest first, from the arrival itself, in which a contract may pass the funds on at once. */
function since(arrival: ChainTransaction, { transactions }: Stretch): ChainTransaction[] {
  const place = transactions.findIndex(({ hash }) => hash === arrival.hash);
  const later =
    place >= 0
      ? transactions.slice(0, place + 1)
      : transactions.filter((transaction) => heightOf(transaction) > heightOf(arrival));
  return later.toReversed();
}

/** An account pools what it is paid, so each later payment carries its share of the traced funds. */
export class AccountFollower implements Follower {
  readonly method =
    'A heuristic, not proof: each later payment of ether from an address carries traced funds in the proportion that they had of its balance. Tokens are not followed.';
  readonly requestsForPage = 2;
  private readonly histories = new Map<string, { stretch: Stretch; askedFrom: number }>();

  constructor(private readonly source: AccountSource) {}

  sentBy(address: string, history: readonly ChainTransaction[]): Fate & { units: bigint } {
    const onward = history.flatMap((transaction) => paidBy(address, transaction));
    return { onward, units: totalUnits(onward) };
  }

  async follow({ address, units, transaction: arrival }: Parcel): Promise<Fate> {
    const stretch = await this.history(address, heightOf(arrival));
    if (stretch.fromHeight > heightOf(arrival)) {
      const warning = `${address} has had too many transactions since to follow. It may be a service`;
      return { onward: [], end: 'budget', warning };
    }
    const steps = since(arrival, stretch).map((transaction) => {
      const movement = movementOf(transaction, address);
      return { transaction, fee: movement.feeUnits ?? 0n, change: balanceChange(movement) };
    });
    // Counted back from today's, since the history before the arrival is not read.
    let balance =
      stretch.balanceUnits === null
        ? 0n
        : steps.reduce(
            (sum, { change }) => sum - change,
            stretch.balanceUnits + stretch.unconfirmedUnits,
          );

    const onward: Parcel[] = [];
    let held = units;
    for (const { transaction, fee, change } of steps) {
      const payments = paidBy(address, transaction);
      const paid = totalUnits(payments) + fee;
      balance += change;
      const before = paid + (balance > 0n ? balance : 0n);
      const pool = before > held ? before : held;
      for (const payment of payments) {
        const share = proRata(payment.units, held, pool);
        if (share > 0n) onward.push({ ...payment, units: share });
      }
      held -= proRata(paid, held, pool);
    }
    return { onward, ...(held > 0n && { end: 'unspent' }) };
  }

  private async history(address: string, fromHeight: number): Promise<Stretch> {
    const known = this.histories.get(address);
    if (known) {
      const { stretch, askedFrom } = known;
      const wasCutShort = stretch.fromHeight > askedFrom;
      if (stretch.fromHeight <= fromHeight || wasCutShort) return stretch;
    }
    const stretch = await this.source.stretch(address, { fromHeight, pages: PAGES_FOR_AN_ADDRESS });
    this.histories.set(address, { stretch, askedFrom: fromHeight });
    return stretch;
  }
}
