import type { TraceNode } from '@parapet/core';
import type { ChainTransaction } from '../transaction';

export type TraceEnd = NonNullable<TraceNode['end']>;

/** Traced funds, as one transaction brought them to one address. */
export interface Parcel {
  address: string;
  units: bigint;
  transaction: ChainTransaction;
  /** Of the output or transfer. */
  index: number;
}

/** What became of funds at an address. `end` is about the part that is not in `onward`. */
export interface Fate {
  onward: Parcel[];
  end?: TraceEnd;
  warning?: string;
}

/** Knows how funds move on one kind of chain. */
export interface Follower {
  /** The heuristic, in a sentence. */
  method: string;
  /** What one page of history costs. */
  requestsForPage: number;
  /** `units` is all that left the address in those transactions. */
  sentBy(address: string, history: readonly ChainTransaction[]): Fate & { units: bigint };
  follow(parcel: Parcel): Promise<Fate>;
}
