import { z } from 'zod';
import { balanceChange, movementOf } from './movement';
import {
  ExplorerFailure,
  heightOf,
  newestFirst,
  parseReply,
  readPages,
  unlessAbsent,
  type AccountSource,
  type Ask,
  type Extent,
  type Pages,
  type Stretch,
} from './source';
import { chainSpelling, type AccountTransaction } from './transaction';

/** These calls carry a value and move none. */
const MOVING_NOTHING = ['delegatecall', 'staticcall', 'callcode'];

const hashSchema = z.string().regex(/^0x[\da-f]{64}$/);
const heightSchema = z.number().int().nonnegative();
const weiSchema = z
  .string()
  .regex(/^\d{1,78}$/)
  .transform(BigInt);
const partySchema = z
  .object({ hash: z.string().regex(/^0x[\da-f]{40}$/i) })
  .transform(({ hash }) => chainSpelling(hash));
const rateSchema = z
  .union([z.string(), z.number()])
  .nullish()
  .transform((rate) => (Number(rate) > 0 && Number.isFinite(Number(rate)) ? Number(rate) : null));

const itemSchema = z.object({
  block_number: heightSchema.nullish(),
  /** Its name until version 7. */
  block: heightSchema.nullish(),
  timestamp: z.iso.datetime({ offset: true }).nullish(),
  from: partySchema,
  to: partySchema.nullish(),
  created_contract: partySchema.nullish(),
  value: weiSchema,
});
type Item = z.output<typeof itemSchema>;

type PageSchema<T> = z.ZodType<{ items: T[]; next_page_params?: Record<string, unknown> | null }>;

function pageSchema<T>(item: z.ZodType<T>): PageSchema<T> {
  return z.object({
    items: z.array(item),
    next_page_params: z.record(z.string(), z.unknown()).nullish(),
  });
}

const signedPageSchema = pageSchema(
  itemSchema.extend({
    hash: hashSchema,
    status: z.string().nullish(),
    fee: z.object({ type: z.string(), value: weiSchema.nullish() }).nullish(),
    historic_exchange_rate: rateSchema,
  }),
);
const internalPageSchema = pageSchema(
  itemSchema.extend({
    transaction_hash: hashSchema,
    index: z.number(),
    success: z.boolean(),
    type: z.string().nullish(),
  }),
);
const accountSchema = z.object({ coin_balance: weiSchema.nullable() });
const blocksSchema = z.object({
  items: z.tuple([z.object({ height: heightSchema })], z.unknown()),
});
const marketSchema = z.object({
  chart_data: z.array(z.object({ date: z.string(), closing_price: rateSchema })),
});

function toTransaction(hash: string, item: Item, moves: boolean): AccountTransaction {
  const [height, to] = [item.block_number ?? item.block, item.to ?? item.created_contract];
  const time = item.timestamp && new Date(item.timestamp).toISOString();
  return {
    model: 'accounts',
    hash,
    block: typeof height === 'number' && time ? { height, time } : null,
    sender: null,
    fee: null,
    failed: false,
    transfers: to ? [{ from: item.from, to, units: moves ? item.value : 0n }] : [],
  };
}

/** Ether, through version 2 of Blockscout's API. Tokens are not read. */
export class Blockscout implements AccountSource {
  readonly model = 'accounts';
  /** By day, as transactions have quoted them. */
  private readonly rates = new Map<string, number>();
  private market?: Promise<unknown>;

  constructor(private readonly ask: Ask) {}

  async newestBlock(): Promise<number> {
    const reply = await this.ask('blocks', { type: 'block' });
    return parseReply(blocksSchema, reply, 'a list of blocks').items[0].height;
  }

  async stretch(address: string, extent: Extent): Promise<Stretch> {
    const path = `addresses/${encodeURIComponent(chainSpelling(address))}`;
    const account = await unlessAbsent(this.ask(path));
    if (account === null) {
      // An unused address is answered with 404, but so is anything by a server that is no explorer.
      await this.newestBlock();
      const nothing = { balanceUnits: 0n, unconfirmedUnits: 0n };
      return { transactions: [], fromHeight: 0, allUnconfirmed: true, ...nothing };
    }
    const { coin_balance: balance } = parseReply(accountSchema, account, "an address's balance");
    const signed = await readPages(this.signedPages(path), extent);
    const internal = await readPages(this.internalPages(path), {
      ...extent,
      fromHeight: Math.max(extent.fromHeight, signed.fromHeight),
    });
    const fromHeight = Math.max(signed.fromHeight, internal.fromHeight);

    const byHash = new Map(signed.transactions.map((each) => [each.hash, each]));
    for (const part of internal.transactions) {
      const whole = byHash.get(part.hash);
      if (!whole) byHash.set(part.hash, part);
      else whole.transfers.push(...part.transfers);
    }
    // Below that height, a transaction may lack the part that is in the other list.
    const transactions = newestFirst(byHash.values()).filter(
      (transaction) => heightOf(transaction) >= fromHeight,
    );
    const unconfirmed = transactions.filter(({ block }) => !block);
    return {
      transactions,
      fromHeight,
      allUnconfirmed: fromHeight < Number.MAX_SAFE_INTEGER,
      balanceUnits: balance ?? (byHash.size === 0 ? 0n : null),
      unconfirmedUnits: unconfirmed.reduce(
        (sum, transaction) => sum + balanceChange(movementOf(transaction, address)),
        0n,
      ),
    };
  }

  async usdRate(day: string): Promise<number | null> {
    const quoted = this.rates.get(day);
    if (quoted) return quoted;
    this.market ??= unlessAbsent(this.ask('stats/charts/market'));
    const reply = (await this.market) ?? { chart_data: [] };
    const { chart_data: days } = parseReply(marketSchema, reply, 'a list of prices');
    return days.find(({ date }) => date === day)?.closing_price ?? null;
  }

  private async *signedPages(path: string): Pages<AccountTransaction> {
    for await (const { items, last } of this.pages(`${path}/transactions`, signedPageSchema)) {
      const transactions = items.flatMap((item) => {
        const failed = item.status === 'error';
        const transaction = toTransaction(item.hash, item, !failed);
        const { block } = transaction;
        // Dropped, or replaced by another.
        if (failed && !block) return [];
        if (block && item.historic_exchange_rate)
          this.rates.set(block.time.slice(0, 10), item.historic_exchange_rate);
        const fee = item.fee?.type === 'actual' ? (item.fee.value ?? null) : null;
        return { ...transaction, sender: item.from, fee, failed };
      });
      yield { transactions, last };
    }
  }

  private async *internalPages(path: string): Pages<AccountTransaction> {
    const pages = this.pages(`${path}/internal-transactions`, internalPageSchema);
    for await (const { items, last } of pages) {
      const transactions = items
        // The first call is the signed transaction itself.
        .filter(({ index, type }) => index > 0 && !MOVING_NOTHING.includes(type ?? ''))
        .filter(({ success, value }) => success && value > 0n)
        .map((item) => toTransaction(item.transaction_hash, item, true));
      const oldest = items.at(-1);
      yield { transactions, last, reached: oldest?.block_number ?? oldest?.block ?? undefined };
    }
  }

  private async *pages<T>(
    path: string,
    schema: PageSchema<T>,
  ): AsyncGenerator<{ items: T[]; last: boolean }> {
    const cursors = new Set<string>();
    let query: Record<string, string> = {};
    for (;;) {
      const reply = await this.ask(path, query);
      const { items, next_page_params: next } = parseReply(schema, reply, 'a list of transactions');
      yield { items, last: !next };
      query = Object.fromEntries(Object.entries(next ?? {}).map(([key, to]) => [key, String(to)]));
      const cursor = JSON.stringify(query);
      if (cursors.has(cursor)) throw new ExplorerFailure('The explorer sends the same page again');
      cursors.add(cursor);
    }
  }
}
