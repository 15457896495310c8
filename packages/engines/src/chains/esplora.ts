import { DAY, SECOND } from '@parapet/core';
import { z } from 'zod';
import { unitsAt } from './movement';
import {
  ExplorerFailure,
  newestFirst,
  parseReply,
  readPages,
  unlessAbsent,
  type Ask,
  type Extent,
  type OutputSource,
  type Pages,
  type Stretch,
} from './source';
import { chainSpelling, type Coin, type OutputTransaction } from './transaction';

const LAST_SECOND = 2 ** 32;

const txidSchema = z.string().regex(/^[\da-f]{64}$/);
const countSchema = z.number().int().nonnegative();
// An address's turnover can pass 2^53, where no single amount can.
const satoshisSchema = z.number().nonnegative().refine(Number.isInteger).transform(BigInt);

const coinSchema = z
  .object({ scriptpubkey_address: z.string().max(200).nullish(), value: satoshisSchema })
  .transform(({ scriptpubkey_address: address, value }): Coin => ({
    address: address ? chainSpelling(address) : null,
    units: value,
  }));

const transactionSchema = z
  .object({
    txid: txidSchema,
    vin: z.array(z.object({ prevout: coinSchema.nullish() })),
    vout: z.array(coinSchema),
    status: z.discriminatedUnion('confirmed', [
      z.object({ confirmed: z.literal(false) }),
      z.object({
        confirmed: z.literal(true),
        block_height: countSchema,
        block_time: countSchema.max(LAST_SECOND),
      }),
    ]),
  })
  .transform(({ txid, vin, vout, status }): OutputTransaction => ({
    model: 'outputs',
    hash: txid,
    block: status.confirmed
      ? { height: status.block_height, time: new Date(status.block_time * SECOND).toISOString() }
      : null,
    inputs: vin.flatMap(({ prevout }) => prevout ?? []),
    outputs: vout,
  }));

const totalsSchema = z
  .object({ tx_count: countSchema, funded_txo_sum: satoshisSchema, spent_txo_sum: satoshisSchema })
  .transform((totals) => ({
    count: totals.tx_count,
    units: totals.funded_txo_sum - totals.spent_txo_sum,
  }));
const summarySchema = z.object({ chain_stats: totalsSchema, mempool_stats: totalsSchema });
const pageSchema = z.array(transactionSchema);
const spendsSchema = z.array(z.object({ txid: txidSchema.nullish() }));
const pricesSchema = z.object({
  prices: z.array(z.object({ time: z.number(), USD: z.number().catch(-1) })),
});

/** Bitcoin, through the API of Esplora and of mempool. */
export class Esplora implements OutputSource {
  readonly model = 'outputs';

  constructor(private readonly ask: Ask) {}

  async newestBlock(): Promise<number> {
    return parseReply(countSchema, await this.ask('blocks/tip/height'), "a block's height");
  }

  async stretch(address: string, extent: Extent): Promise<Stretch> {
    const own = chainSpelling(address);
    const path = `address/${encodeURIComponent(own)}`;
    const { chain_stats: confirmed, mempool_stats: unconfirmed } = parseReply(
      summarySchema,
      await this.ask(path),
      "an address's totals",
    );
    const read =
      confirmed.count + unconfirmed.count > 0
        ? await readPages(this.pages(`${path}/txs`, own, confirmed), extent)
        : { transactions: [], fromHeight: 0 };
    // One that was mined between two pages is in both; the later word holds.
    const transactions = newestFirst(
      new Map(read.transactions.map((transaction) => [transaction.hash, transaction])).values(),
    );
    const mined = transactions.filter(({ block }) => block).length;
    // Paging from a transaction that a reorganisation has just undone gives an empty page.
    if (read.fromHeight === 0 && mined < confirmed.count) {
      throw new ExplorerFailure(
        `The explorer counts ${confirmed.count} transactions but listed ${mined}; the chain may have changed meanwhile`,
      );
    }
    return {
      transactions,
      fromHeight: read.fromHeight,
      allUnconfirmed: transactions.length - mined >= unconfirmed.count,
      balanceUnits: confirmed.units,
      unconfirmedUnits: unconfirmed.units,
    };
  }

  async spenders(hash: string): Promise<(string | null)[]> {
    const reply = await this.ask(`tx/${hash}/outspends`);
    return parseReply(spendsSchema, reply, 'a list of spends').map(({ txid }) => txid ?? null);
  }

  async transaction(hash: string): Promise<OutputTransaction> {
    return parseReply(transactionSchema, await this.ask(`tx/${hash}`), 'a transaction');
  }

  /** Only mempool has prices. It gives the last one up to a time, which may be days older. */
  async usdRate(day: string): Promise<number | null> {
    const [start, end] = [Date.parse(day) / SECOND, (Date.parse(day) + DAY) / SECOND - 1];
    const reply = await this.ask('v1/historical-price', { currency: 'USD', timestamp: `${end}` });
    const { prices } = parseReply(pricesSchema, reply, 'a list of prices');
    return prices.find(({ time, USD }) => time >= start && time <= end && USD > 0)?.USD ?? null;
  }

  private async *pages(
    path: string,
    address: string,
    confirmed: z.output<typeof totalsSchema>,
  ): Pages<OutputTransaction> {
    const cursors = new Set<string | undefined>();
    let { count, units } = confirmed;
    let reply = await this.ask(path);
    for (;;) {
      const transactions = parseReply(pageSchema, reply, 'a list of transactions');
      const mined = transactions.filter(({ block }) => block);
      count -= mined.length;
      for (const { inputs, outputs } of mined)
        units -= unitsAt(outputs, address) - unitsAt(inputs, address);
      const isAccountedFor = count === 0 && units === 0n;
      const after = mined.at(-1)?.hash;
      // Unconfirmed transactions can fill the first page.
      yield { transactions, last: isAccountedFor || (!after && cursors.size > 0) };
      if (cursors.has(after)) throw new ExplorerFailure('The explorer sends the same page again');
      cursors.add(after);
      reply =
        (await unlessAbsent(this.ask(after ? `${path}/chain/${after}` : `${path}/chain`))) ??
        // A mempool that runs on an Electrum server pages only in this way.
        (await this.ask(path, { after_txid: after ?? transactions.at(-1)?.hash ?? '' }));
    }
  }
}
