import { isCoinJoin } from './coinjoin';
import {
  chainSpelling,
  largestFirst,
  proRata,
  totalUnits,
  type AccountTransaction,
  type ChainTransaction,
  type Coin,
  type OutputTransaction,
} from './transaction';

export interface Counterparty {
  address: string;
  /** All that it paid into the transaction, or was paid by it. */
  units: bigint;
}

/** What one transaction did to one address: its balance moved by the amount, less the fee. */
export interface Movement {
  direction: 'in' | 'out' | 'self';
  amountUnits: bigint;
  /** What came back to it in a transaction that it paid into. */
  changeUnits: bigint;
  /** Its share of the fee. Null when others paid that, or it is not yet known. */
  feeUnits: bigint | null;
  /** The payers of an `in`, the payees of an `out`, largest first. None in a CoinJoin. */
  counterparties: Counterparty[];
  coinJoin: boolean;
  failed: boolean;
}

function byAddress(coins: readonly Coin[]): Counterparty[] {
  const totals = new Map<string, bigint>();
  for (const { address, units } of coins)
    if (address) totals.set(address, (totals.get(address) ?? 0n) + units);
  return [...totals].map(([address, units]) => ({ address, units })).toSorted(largestFirst);
}

export function unitsAt(coins: readonly Coin[], address: string): bigint {
  return totalUnits(coins.filter((coin) => coin.address === address));
}

function outputMovement(transaction: OutputTransaction, address: string): Movement {
  const { inputs, outputs } = transaction;
  const payers = new Set(inputs.map((input) => input.address));
  const pays = payers.has(address);
  const [spent, received, paidIn] = [
    unitsAt(inputs, address),
    unitsAt(outputs, address),
    totalUnits(inputs),
  ];
  const feeUnits = pays ? proRata(paidIn - totalUnits(outputs), spent, paidIn) : null;
  const gain = received - spent + (feeUnits ?? 0n);
  const direction = gain < 0n ? 'out' : gain > 0n || !pays ? 'in' : 'self';

  const others = (coins: Coin[]): Counterparty[] =>
    byAddress(coins.filter((coin) => coin.address !== address));
  // What returns to any of the payers is change, unless nobody else is paid.
  const payees = byAddress(outputs.filter((output) => !payers.has(output.address)));
  const sides = { in: others(inputs), out: payees.length > 0 ? payees : others(outputs), self: [] };
  const coinJoin = isCoinJoin(transaction);
  return {
    direction,
    amountUnits: gain < 0n ? -gain : gain,
    changeUnits: gain > 0n ? received - gain : received,
    feeUnits,
    counterparties: coinJoin ? [] : sides[direction],
    coinJoin,
    failed: false,
  };
}

function accountMovement(transaction: AccountTransaction, address: string): Movement {
  const { sender, fee, failed, transfers } = transaction;
  const crossing = transfers.filter(({ from, to }) => from !== to);
  const payees = byAddress(
    crossing
      .filter(({ from }) => from === address)
      .map(({ to, units }) => ({ address: to, units })),
  );
  const payers = byAddress(
    crossing
      .filter(({ to }) => to === address)
      .map(({ from, units }) => ({ address: from, units })),
  );
  const [sent, received] = [totalUnits(payees), totalUnits(payers)];
  const unmoved = payees.length > 0 ? 'out' : payers.length > 0 ? 'in' : 'self';
  const direction = sent === received ? unmoved : sent > received ? 'out' : 'in';
  return {
    direction,
    amountUnits: sent > received ? sent - received : received - sent,
    changeUnits: sent > received ? received : sent,
    feeUnits: sender === address ? fee : null,
    counterparties: { in: payers, out: payees, self: [] }[direction],
    coinJoin: false,
    failed,
  };
}

export function movementOf(transaction: ChainTransaction, address: string): Movement {
  return transaction.model === 'outputs'
    ? outputMovement(transaction, chainSpelling(address))
    : accountMovement(transaction, chainSpelling(address));
}

export function balanceChange({ direction, amountUnits, feeUnits }: Movement): bigint {
  return (direction === 'out' ? -amountUnits : amountUnits) - (feeUnits ?? 0n);
}

/** Those spent together with it, and so probably of the same wallet. A CoinJoin proves nothing. */
export function linkedAddresses(
  transactions: readonly ChainTransaction[],
  address: string,
): string[] {
  const own = chainSpelling(address);
  const linked = transactions.flatMap((transaction) => {
    if (transaction.model !== 'outputs') return [];
    const payers = transaction.inputs.flatMap((input) => input.address ?? []);
    return payers.includes(own) && !isCoinJoin(transaction) ? payers : [];
  });
  return [...new Set(linked)].filter((other) => other !== own);
}
