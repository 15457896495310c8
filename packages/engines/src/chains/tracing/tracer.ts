import { setImmediate as nextTurn } from 'node:timers/promises';
import { pluralise, type FundsTrace } from '@parapet/core';
import { ExplorerFailure, type ChainSource } from '../source';
import { chainSpelling, largestFirst } from '../transaction';
import { AccountFollower } from './account-follower';
import { BudgetSpent, type RequestBudget } from './budget';
import type { Fate, Follower, Parcel } from './follower';
import { OutputFollower } from './output-follower';
import { Trail, type Screened } from './trail';

/** Past this many, only addresses with findings are added. */
const MAX_ADDRESSES = 300;
/** Steps through what was already read cost no request, so the budget does not bound them. */
const MAX_STEPS = 5000;
const UNSCREENED: Screened = { riskLevel: 'unknown', findings: [], isMixer: false };

export interface TraceSettings {
  hops: number;
  /** Spends from `budget` for each request. */
  source: ChainSource;
  budget: RequestBudget;
  /** One answer for each address, in their order. */
  screen: (addresses: string[]) => Promise<Screened[]>;
}

export type Traced = Omit<FundsTrace, 'address' | 'currency' | 'explorer'>;

/** `path` ends with the parcel's own address. */
type Waiting = Parcel & { path: string[] };

/** Known parties pool what they are paid. Ransomware only passes it on, and that is the question. */
function isDestination({ findings }: Screened): boolean {
  return (
    findings.some(({ kind }) => kind === 'label' || kind === 'sanctions') &&
    !findings.some(({ kind }) => kind === 'ransomware')
  );
}

/** Follows what one address sent: hop by hop, and in each hop the largest amounts first. */
export class Tracer {
  private readonly origin: string;
  private readonly follower: Follower;
  private readonly screened = new Map<string, Screened>();
  private readonly waiting = new Map<string, Waiting>();
  private failure?: Fate;
  private steps = 0;

  constructor(
    address: string,
    private readonly settings: TraceSettings,
  ) {
    const { source } = settings;
    this.origin = chainSpelling(address);
    this.follower =
      source.model === 'outputs' ? new OutputFollower(source) : new AccountFollower(source);
  }

  /** Rejects only when the address's own history cannot be read. */
  async run(): Promise<Traced> {
    const { origin, follower } = this;
    const { units, ...sent } = await this.sent();
    await this.screen([origin]);
    const trail = new Trail(origin, this.standing(origin), units);
    if (this.standing(origin).riskLevel === 'unknown')
      trail.warnings.add('No list of addresses is loaded, so only your own labels can be found');

    await this.record(trail, [origin], sent);
    while (this.waiting.size > 0) {
      for (const parcel of this.nextRound())
        await this.record(trail, parcel.path, await this.follow(parcel));
    }
    return { ...trail.summary(), method: follower.method, requests: this.settings.budget.used };
  }

  private async sent(): Promise<Fate & { units: bigint }> {
    const { origin, follower } = this;
    const { source, budget } = this.settings;
    // Half of the budget is kept for following.
    const pages = Math.max(Math.floor(budget.left / 2 / follower.requestsForPage), 1);
    try {
      const { transactions, fromHeight } = await source.stretch(origin, { fromHeight: 0, pages });
      const sent = follower.sentBy(origin, transactions);
      if (fromHeight === 0) return { ...(sent.units === 0n && { end: 'unspent' }), ...sent };
      const read = pluralise(transactions.length, 'transaction');
      const warning = `The requests allowed only the newest ${read} of the address to be read`;
      return { ...sent, end: 'budget', warning };
    } catch (error) {
      if (!(error instanceof BudgetSpent)) throw error;
      return { onward: [], units: 0n, end: 'budget', warning: error.message };
    }
  }

  private async follow(parcel: Parcel): Promise<Fate> {
    if (++this.steps > MAX_STEPS)
      return { onward: [], end: 'budget', warning: 'The funds split too often to follow all' };
    await nextTurn();
    try {
      return this.failure ?? (await this.follower.follow(parcel));
    } catch (error) {
      if (error instanceof BudgetSpent)
        return { onward: [], end: 'budget', warning: error.message };
      if (!(error instanceof ExplorerFailure)) throw error;
      this.failure = { onward: [], end: 'failed', warning: error.message };
      return this.failure;
    }
  }

  private async record(trail: Trail, path: string[], { onward, ...rest }: Fate): Promise<void> {
    const from = path.at(-1) ?? this.origin;
    trail.note(from, rest);
    await this.screen(onward.map(({ address }) => address));
    for (const parcel of onward.toSorted(largestFirst)) {
      const { address } = parcel;
      const standing = this.standing(address);
      const isMinor = !trail.has(address) && standing.findings.length === 0;
      // Change stays at the address, and costs no hop.
      if (address === from) this.wait({ ...parcel, path });
      else if (isMinor && trail.size >= MAX_ADDRESSES) {
        const warning = `The trail is cut at ${MAX_ADDRESSES} addresses`;
        trail.note(from, { end: 'budget', warning });
      } else {
        trail.arrive(path, parcel, standing);
        // All that the origin sent is being followed already.
        if (address === this.origin) continue;
        if (isDestination(standing)) trail.note(address, { end: 'labelled' });
        else if (path.length >= this.settings.hops) trail.note(address, { end: 'hops' });
        else this.wait({ ...parcel, path: [...path, address] });
      }
    }
  }

  /** Funds that meet again travel on together. */
  private wait(parcel: Waiting): void {
    const { transaction, index, address, path } = parcel;
    const key = `${transaction.hash} ${index} ${address} ${path.length}`;
    const earlier = this.waiting.get(key);
    if (earlier) earlier.units += parcel.units;
    else this.waiting.set(key, parcel);
  }

  /** Takes those that wait at the nearest hop. */
  private nextRound(): Waiting[] {
    const all = [...this.waiting];
    const nearest = all.reduce((least, [, { path }]) => Math.min(least, path.length), Infinity);
    const round = all.filter(([, { path }]) => path.length === nearest);
    for (const [key] of round) this.waiting.delete(key);
    return round.map(([, parcel]) => parcel).toSorted(largestFirst);
  }

  private async screen(addresses: string[]): Promise<void> {
    const fresh = [...new Set(addresses)].filter((address) => !this.screened.has(address));
    if (fresh.length === 0) return;
    const answers = await this.settings.screen(fresh);
    for (const [index, address] of fresh.entries())
      this.screened.set(address, answers[index] ?? UNSCREENED);
  }

  private standing(address: string): Screened {
    return this.screened.get(address) ?? UNSCREENED;
  }
}
