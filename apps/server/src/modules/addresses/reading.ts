import { linkedAddresses, movementOf, type ChainTransaction, type Stretch } from '@parapet/engines';
import { differs } from './differs';
import { inCoins, inDollars, type Movement } from './judgement';
import type { TransactionRow, WalletRow } from './wallet.entity';

const MAX_LINKED = 1000;
const TOO_LONG = 'The history is too long to read whole, so older transactions are missing';
const TOO_BUSY = 'There are more unconfirmed transactions than the explorer lists';

/** What an explorer has said of a wallet, against what is stored. */
export interface Reading {
  /** Those that are new or have changed. */
  movements: Movement[];
  /** The hashes of those that the chain no longer has, */
  undone: ReadonlySet<string>;
  /** and of those that happened since the last reading. */
  news: ReadonlySet<string>;
  figures: Partial<WalletRow>;
}

export function newestHeight(stored: readonly TransactionRow[]): number | null {
  return stored.reduce((most, { blockHeight }) => Math.max(most, blockHeight ?? 0), 0) || null;
}

/** As yet with no dollar value. */
export function movementIn(
  wallet: WalletRow,
  transaction: ChainTransaction,
  firstSeen: string,
): Movement {
  const { hash, block } = transaction;
  const moved = movementOf(transaction, wallet.key);
  const { direction, amountUnits, counterparties } = moved;
  const other = counterparties[0]?.address ?? null;
  return {
    walletId: wallet.id,
    currency: wallet.currency,
    hash,
    direction,
    amount: inCoins(amountUnits, wallet.currency),
    amountUnits: String(amountUnits),
    changeUnits: String(moved.changeUnits),
    feeUnits: moved.feeUnits?.toString() ?? null,
    usdRate: null,
    usdValue: null,
    fromAddress: direction === 'in' ? other : wallet.address,
    toAddress: direction === 'out' ? other : wallet.address,
    parties: counterparties.map(({ address, units }) => ({ address, units: String(units) })),
    coinJoin: moved.coinJoin,
    failed: moved.failed,
    confirmed: block !== null,
    blockHeight: block?.height ?? null,
    timestamp: block ? new Date(block.time).toISOString() : firstSeen,
  };
}

export function priced(movement: Movement, usdRate: number | null): Movement {
  return { ...movement, usdRate, usdValue: inDollars(movement.amount, usdRate) };
}

/** `movements` are the stretch's. What lies before the stretch stays as it is. */
export function readingOf(
  wallet: WalletRow,
  stored: readonly TransactionRow[],
  stretch: Stretch,
  movements: Movement[],
): Reading {
  const { fromHeight, allUnconfirmed, balanceUnits } = stretch;
  const known = new Map(stored.map((row) => [row.hash, row]));
  const fresh = new Set(movements.map(({ hash }) => hash));
  const absent = stored.filter(({ hash }) => !fresh.has(hash));
  const isUndone = ({ blockHeight }: Movement): boolean =>
    blockHeight === null ? allUnconfirmed : blockHeight >= fromHeight;
  const times = [...absent.filter((row) => !isUndone(row)), ...movements]
    .map(({ timestamp }) => timestamp)
    .toSorted();
  const knownHeight = newestHeight(stored) ?? 0;
  const hasGap = fromHeight > 0 && (wallet.hasGap || fromHeight > knownHeight);
  // Where part of a history is missing, an old transaction can turn up late.
  const isNews = ({ hash, blockHeight }: Movement): boolean =>
    !known.has(hash) && !(wallet.hasGap && (blockHeight ?? Infinity) < knownHeight);
  const linked = [...wallet.linkedAddresses, ...linkedAddresses(stretch.transactions, wallet.key)];
  return {
    movements: movements.filter((movement) => {
      const row = known.get(movement.hash);
      return !row || differs(row, movement);
    }),
    undone: new Set(absent.filter(isUndone).map(({ hash }) => hash)),
    news: new Set(wallet.historyReadAt ? movements.filter(isNews).map(({ hash }) => hash) : []),
    figures: {
      hasGap,
      historyNote:
        [hasGap && TOO_LONG, !allUnconfirmed && TOO_BUSY].filter(Boolean).join('. ') || null,
      balance: balanceUnits === null ? null : inCoins(balanceUnits, wallet.currency),
      balanceUnits: balanceUnits?.toString() ?? null,
      unconfirmedUnits: String(stretch.unconfirmedUnits),
      transactionCount: times.length,
      firstSeen: hasGap ? null : (times[0] ?? null),
      lastActivity: times.at(-1) ?? null,
      linkedAddresses: [...new Set(linked)].slice(0, MAX_LINKED),
    },
  };
}
