import type { z } from 'zod';
import type { ChainTransaction, OutputTransaction } from './transaction';

/** Why an explorer gave no usable answer, in words that quote neither its reply nor its key. */
export class ExplorerFailure extends Error {
  constructor(
    message: string,
    readonly status?: number,
  ) {
    super(message);
  }
}

/** Gets the JSON at a path below the explorer's address, or rejects with an `ExplorerFailure`. */
export type Ask = (path: string, query?: Record<string, string>) => Promise<unknown>;

/** The newest part of an address's history. */
export interface Stretch {
  /** Unconfirmed ones first, then the newest first. */
  transactions: ChainTransaction[];
  /** They are all of those in this block and later ones. 0 when they are the whole history. */
  fromHeight: number;
  /** False when there are more unconfirmed ones than the explorer lists. */
  allUnconfirmed: boolean;
  /** Confirmed. Null when the explorer does not know it yet. */
  balanceUnits: bigint | null;
  /** What the unconfirmed transactions would add. */
  unconfirmedUnits: bigint;
}

export interface Extent {
  /** Paging ends once this block is covered, */
  fromHeight: number;
  /** or after this many pages. */
  pages: number;
}

interface Histories {
  newestBlock(): Promise<number>;
  stretch(address: string, extent: Extent): Promise<Stretch>;
  /** Dollars for a coin on a day (UTC), such as `2024-03-01`. Null when it has no rate of that day. */
  usdRate(day: string): Promise<number | null>;
}

export interface OutputSource extends Histories {
  model: 'outputs';
  /** For each output, the hash of the transaction that spends it. */
  spenders(hash: string): Promise<(string | null)[]>;
  transaction(hash: string): Promise<OutputTransaction>;
}

export interface AccountSource extends Histories {
  model: 'accounts';
}

/** One chain, as an explorer tells it. */
export type ChainSource = OutputSource | AccountSource;

/** `what` completes "The explorer's reply is not". */
export function parseReply<S extends z.ZodType>(
  schema: S,
  reply: unknown,
  what: string,
): z.output<S> {
  const { success, data } = schema.safeParse(reply);
  if (!success) throw new ExplorerFailure(`The explorer's reply is not ${what}`);
  return data;
}

export async function unlessAbsent<T>(reply: Promise<T>): Promise<T | null> {
  try {
    return await reply;
  } catch (error) {
    if (error instanceof ExplorerFailure && error.status === 404) return null;
    throw error;
  }
}

export function heightOf({ block }: ChainTransaction): number {
  return block?.height ?? Number.MAX_SAFE_INTEGER;
}

export type Pages<T> = AsyncGenerator<{
  transactions: T[];
  last: boolean;
  /** The oldest block on the page, where that is of an item which was left out. */
  reached?: number;
}>;

/** Reads pages that run from new to old. The last block reached may go on in the next page. */
export async function readPages<T extends ChainTransaction>(
  pages: Pages<T>,
  extent: Extent,
): Promise<{ transactions: T[]; fromHeight: number }> {
  const transactions: T[] = [];
  let [read, lowest] = [0, Number.MAX_SAFE_INTEGER - 1];
  for await (const page of pages) {
    transactions.push(...page.transactions);
    if (page.last) break;
    lowest = Math.min(lowest, page.reached ?? lowest, ...page.transactions.map(heightOf));
    if (lowest < extent.fromHeight || ++read >= extent.pages)
      return { transactions, fromHeight: lowest + 1 };
  }
  return { transactions, fromHeight: 0 };
}

export function newestFirst<T extends ChainTransaction>(transactions: Iterable<T>): T[] {
  return [...transactions].toSorted((a, b) => heightOf(b) - heightOf(a));
}
