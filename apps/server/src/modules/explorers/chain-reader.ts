import type { Explorer } from '@parapet/core';
import { ExplorerFailure, type ChainSource, type Stretch } from '@parapet/engines';
import type { Clock } from '../../platform/time/clock';
import type { Asking } from './explorer-line';

/** 10,000 Bitcoin transactions, or 20,000 of Ethereum. */
const MAX_PAGES = 400;
/** Far deeper than a reorganisation of either chain goes. */
const UNSETTLED_BLOCKS = 100;

export interface HistoryRequest {
  /** The block of the newest transaction that an earlier reading found. */
  knownHeight?: number | null;
  signal?: AbortSignal;
}

/** What lasts between readings of one explorer. */
export interface Connection {
  open(asking: Asking): ChainSource;
  /** Dollars for a coin, of days that are over. */
  rates: Map<string, number | null>;
  /** Hears how a piece of work ended. */
  report(failure: ExplorerFailure | null): Promise<void>;
}

/** Reads one chain, for one piece of work. It rejects with an `ExplorerFailure`, fit to be shown. */
export class ChainReader {
  /** The source that read the history, which may have been quoted rates on the way. */
  private source?: ChainSource;
  private hasRates: boolean;
  private readonly todaysRates = new Map<string, number | null>();

  constructor(
    readonly explorer: Pick<Explorer, 'name' | 'hosted' | 'automatic' | 'network'>,
    private readonly connection: Connection,
    private readonly clock: Clock,
  ) {
    this.hasRates = explorer.network === 'mainnet';
  }

  /**
   * What was stored from `fromHeight` on, or as unconfirmed, and is not in the answer has been
   * undone. On a first reading, a `fromHeight` above 0 means that the history was too long.
   */
  history(address: string, { knownHeight, signal }: HistoryRequest = {}): Promise<Stretch> {
    const fromHeight = Math.max((knownHeight ?? 0) - UNSETTLED_BLOCKS, 0);
    return this.use({ signal }, (source) => {
      this.source = source;
      return source.stretch(address, { fromHeight, pages: MAX_PAGES });
    });
  }

  /** Dollars for a coin on the day (UTC) of a time. Null when unknown: it never fails for that. */
  async usdRate(time: string): Promise<number | null> {
    const day = time.slice(0, 10);
    const rates = day < this.clock.iso().slice(0, 10) ? this.connection.rates : this.todaysRates;
    if (rates.has(day) || !this.hasRates) return rates.get(day) ?? null;
    try {
      this.source ??= this.connection.open({});
      const rate = await this.source.usdRate(day);
      // Blockscout may yet quote that day's with another transaction.
      if (rate !== null || this.source.model === 'outputs') rates.set(day, rate);
      return rate;
    } catch (error) {
      if (!(error instanceof ExplorerFailure)) throw error;
      // It has no prices, or is in trouble: a request for each further day would not help.
      this.hasRates = false;
      return null;
    }
  }

  async use<T>(asking: Asking, work: (source: ChainSource) => Promise<T>): Promise<T> {
    try {
      const result = await work(this.connection.open(asking));
      await this.connection.report(null);
      return result;
    } catch (error) {
      if (error instanceof ExplorerFailure) await this.connection.report(error);
      throw error;
    }
  }
}
