import { createHash } from 'node:crypto';
import { balanceChange, movementOf } from './movement';
import { ExplorerFailure, newestFirst, type ChainSource, type Stretch } from './source';
import {
  chainSpelling,
  totalUnits,
  type AccountTransaction,
  type ChainTransaction,
  type Coin,
  type OutputTransaction,
} from './transaction';

type Units = bigint | number;
type Payees = Record<string, Units> | [address: string | null, units: Units][];

interface TransferOptions {
  fee?: Units;
  failed?: boolean;
  /** What contracts pay in the course of it. */
  internal?: [from: string, to: string, units: Units][];
}

const FIRST_HEIGHT = 800_000;

function coinsOf(payees: Payees): Coin[] {
  return (Array.isArray(payees) ? payees : Object.entries(payees)).map(([address, units]) => ({
    address: address && chainSpelling(address),
    units: BigInt(units),
  }));
}

function parties(transaction: ChainTransaction): (string | null)[] {
  return transaction.model === 'outputs'
    ? [...transaction.inputs, ...transaction.outputs].map(({ address }) => address)
    : transaction.transfers.flatMap(({ from, to }) => [from, to]);
}

/** A chain that is made up in memory, for the demo and tests. What is added waits for `mine`. */
export class MadeChain {
  height = FIRST_HEIGHT;
  /** Dollars for a coin, by day. */
  readonly rates = new Map<string, number>();
  private readonly transactions = new Map<string, ChainTransaction>();
  /** From `hash:index` of an output to the hash of what spends it. */
  private readonly spends = new Map<string, string>();
  private made = 0;

  constructor(readonly model: ChainTransaction['model']) {}

  /** Bitcoin: spends all that `from` holds. What is not paid out is the fee. With no `from`, mints. */
  spend(from: string[], to: Payees): string {
    const hash = this.newHash();
    const coins = from.flatMap((address) => this.unspent(chainSpelling(address)));
    const [inputs, outputs] = [coins.map(({ coin }) => coin), coinsOf(to)];
    if (from.length > 0 && totalUnits(inputs) < totalUnits(outputs))
      throw new Error(`${from.join(' and ')} cannot pay that much`);
    for (const { place } of coins) this.spends.set(place, hash);
    this.transactions.set(hash, { model: 'outputs', hash, block: null, inputs, outputs });
    return hash;
  }

  /** Ethereum. */
  transfer(from: string, to: string, units: Units, options: TransferOptions = {}): string {
    const { fee = 0, failed = false, internal = [] } = options;
    const hash = `0x${this.newHash()}`;
    const transaction: AccountTransaction = {
      model: 'accounts',
      hash,
      block: null,
      sender: chainSpelling(from),
      fee: BigInt(fee),
      failed,
      transfers: [[from, to, units] as const, ...internal].map(([payer, payee, amount]) => ({
        from: chainSpelling(payer),
        to: chainSpelling(payee),
        units: failed ? 0n : BigInt(amount),
      })),
    };
    this.transactions.set(hash, transaction);
    return hash;
  }

  /** Confirms all that waits, in a new block. */
  mine(time: Date | string): void {
    const block = { height: ++this.height, time: new Date(time).toISOString() };
    for (const transaction of this.transactions.values()) transaction.block ??= block;
  }

  /** A reorganisation: the transactions of the last blocks wait again. */
  undoBlocks(count: number): void {
    this.height -= count;
    for (const transaction of this.transactions.values())
      if (transaction.block && transaction.block.height > this.height) transaction.block = null;
  }

  /** As when it is replaced, or spent twice. */
  drop(hash: string): void {
    this.transactions.delete(hash);
    for (const [place, spender] of this.spends) if (spender === hash) this.spends.delete(place);
  }

  /** Unconfirmed ones first, then the newest first. */
  historyOf(address: string): Stretch & { balanceUnits: bigint } {
    const own = chainSpelling(address);
    const all = [...this.transactions.values()].toReversed();
    const transactions = newestFirst(all.filter((each) => parties(each).includes(own)));
    const total = (mined: boolean): bigint =>
      transactions
        .filter(({ block }) => Boolean(block) === mined)
        .reduce((sum, each) => sum + balanceChange(movementOf(each, own)), 0n);
    return {
      transactions: structuredClone(transactions),
      fromHeight: 0,
      allUnconfirmed: true,
      balanceUnits: total(true),
      unconfirmedUnits: total(false),
    };
  }

  outputTransaction(hash: string): OutputTransaction {
    const transaction = this.transactions.get(hash);
    if (transaction?.model === 'outputs') return transaction;
    throw new ExplorerFailure('There is no such transaction', 404);
  }

  spenders(hash: string): (string | null)[] {
    const { outputs } = this.outputTransaction(hash);
    return outputs.map((_, index) => this.spends.get(`${hash}:${index}`) ?? null);
  }

  /** `onRequest` hears of each question. */
  source(onRequest: () => void = () => {}): ChainSource {
    const answer = async <T>(reply: () => T): Promise<T> => {
      onRequest();
      return reply();
    };
    return {
      model: this.model,
      newestBlock: () => answer(() => this.height),
      stretch: (address: string) => answer(() => this.historyOf(address)),
      usdRate: (day: string) => answer(() => this.rates.get(day) ?? null),
      spenders: (hash: string) => answer(() => this.spenders(hash)),
      transaction: (hash: string) => answer(() => this.outputTransaction(hash)),
    };
  }

  private unspent(address: string): { place: string; coin: Coin }[] {
    return [...this.transactions.values()]
      .flatMap((each) =>
        each.model === 'outputs'
          ? each.outputs.map((coin, index) => ({ place: `${each.hash}:${index}`, coin }))
          : [],
      )
      .filter(({ place, coin }) => coin.address === address && !this.spends.has(place));
  }

  private newHash(): string {
    return createHash('sha256').update(`${this.model} ${++this.made}`).digest('hex');
  }
}
