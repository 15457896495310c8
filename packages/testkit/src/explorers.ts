import {
  ExplorerFailure,
  MadeChain,
  totalUnits,
  type AccountTransaction,
  type ChainTransaction,
  type OutputTransaction,
} from '@parapet/engines';
import { startWebTarget, type Reply, type SeenRequest } from './web-target';

const ESPLORA_PAGE = 25;
const ESPLORA_UNCONFIRMED = 50;
const BLOCKSCOUT_PAGE = 50;

/** Stands in for an explorer on loopback, over a chain that the test builds. */
export interface ExplorerStandIn {
  /** The body of `api.explorers.set`, as an explorer of your own. */
  settings: { kind: 'esplora' | 'blockscout'; url: string; hosted: boolean };
  chain: MadeChain;
  requests: SeenRequest[];
  /** What it returns is sent in place of the answer. */
  intercept?: (url: URL) => Reply | undefined;
  stop(): Promise<void>;
}

/** Undefined is 404. */
type Answer = (chain: MadeChain, path: string[], query: URLSearchParams) => unknown;

function esploraTransaction({ hash, block, inputs, outputs }: OutputTransaction): object {
  const script = ({ address, units }: (typeof outputs)[number]): object => ({
    ...(address ? { scriptpubkey_address: address } : { scriptpubkey_type: 'op_return' }),
    value: Number(units),
  });
  const mined = inputs.length === 0;
  return {
    txid: hash,
    fee: mined ? 0 : Number(totalUnits(inputs) - totalUnits(outputs)),
    vin: mined
      ? [{ is_coinbase: true, prevout: null }]
      : inputs.map((input) => ({ is_coinbase: false, prevout: script(input) })),
    vout: outputs.map(script),
    status: block
      ? {
          confirmed: true,
          block_height: block.height,
          block_time: Math.floor(Date.parse(block.time) / 1000),
        }
      : { confirmed: false },
  };
}

function esploraAddress(chain: MadeChain, [address = '', txs, part, after]: string[]): unknown {
  const all = chain.historyOf(address).transactions as OutputTransaction[];
  const [mined, waiting] = [all.filter(({ block }) => block), all.filter(({ block }) => !block)];
  const totals = (transactions: OutputTransaction[]): object => {
    const sum = (side: 'inputs' | 'outputs'): number =>
      Number(
        totalUnits(transactions.flatMap((tx) => tx[side]).filter((c) => c.address === address)),
      );
    return {
      tx_count: transactions.length,
      funded_txo_sum: sum('outputs'),
      spent_txo_sum: sum('inputs'),
    };
  };
  if (!txs) return { address, chain_stats: totals(mined), mempool_stats: totals(waiting) };
  const start = mined.findIndex(({ hash }) => hash === after) + 1;
  if (after && start === 0) return [];
  const first = part ? [] : waiting.slice(0, ESPLORA_UNCONFIRMED);
  return [...first, ...mined.slice(start, start + ESPLORA_PAGE)].map(esploraTransaction);
}

const esplora: Answer = (chain, [api, noun, ...rest], query) => {
  const [hash = '', part] = rest;
  if (api !== 'api') return undefined;
  if (noun === 'blocks') return chain.height;
  if (noun === 'address') return esploraAddress(chain, rest);
  if (noun === 'tx' && !part) return esploraTransaction(chain.outputTransaction(hash));
  if (noun === 'tx')
    return chain.spenders(hash).map((txid) => (txid ? { spent: true, txid } : { spent: false }));
  // Only mempool has prices.
  if (noun !== 'v1' || chain.rates.size === 0) return undefined;
  const prices = [...chain.rates]
    .map(([day, USD]) => ({ time: Date.parse(day) / 1000, USD }))
    .filter(({ time }) => time <= Number(query.get('timestamp')))
    .toSorted((a, b) => b.time - a.time);
  return { prices: prices.slice(0, 1), exchangeRates: {} };
};

function blockscoutItems(chain: MadeChain, transaction: ChainTransaction): BlockscoutItem[] {
  const { hash, block, fee, failed, transfers } = transaction as AccountTransaction;
  const signed = {
    hash,
    status: block && (failed ? 'error' : 'ok'),
    fee: { type: block ? 'actual' : 'maximum', value: String(fee) },
    historic_exchange_rate: chain.rates.get(block?.time.slice(0, 10) ?? '')?.toString() ?? null,
  };
  return transfers.map(({ from, to, units }, index) => ({
    ...(index === 0 ? signed : { transaction_hash: hash, success: !failed, type: 'call' }),
    index,
    block_number: block?.height ?? null,
    timestamp: block?.time.replace('Z', '000Z') ?? null,
    from: { hash: from },
    to: { hash: to },
    value: String(units),
  }));
}

interface BlockscoutItem {
  index: number;
  block_number: number | null;
  from: { hash: string };
  to: { hash: string };
}

const blockscout: Answer = (chain, [api, version, noun, address = '', list], query) => {
  if (`${api}/${version}` !== 'api/v2') return undefined;
  if (noun === 'blocks') return { items: [{ height: chain.height }], next_page_params: null };
  if (noun === 'stats') {
    const days = [...chain.rates].map(([date, rate]) => ({ date, closing_price: String(rate) }));
    return { chart_data: days };
  }
  const { transactions, balanceUnits } = chain.historyOf(address);
  if (transactions.length === 0) return undefined;
  if (!list) return { hash: address, coin_balance: String(balanceUnits) };
  const items = transactions
    .flatMap((transaction) => blockscoutItems(chain, transaction))
    .filter(({ from, to }) => [from.hash, to.hash].includes(address))
    .filter(({ index, block_number: height }) =>
      list === 'transactions' ? index === 0 : index > 0 && height !== null,
    );
  const end = Number(query.get('items_count')) + BLOCKSCOUT_PAGE;
  return {
    items: items.slice(end - BLOCKSCOUT_PAGE, end),
    next_page_params: end < items.length ? { items_count: end } : null,
  };
};

function replyTo(url: URL, chain: MadeChain, answer: Answer): Reply {
  try {
    const json = answer(chain, url.pathname.split('/').slice(1), url.searchParams);
    if (json !== undefined) return { body: JSON.stringify(json) };
  } catch (error) {
    if (!(error instanceof ExplorerFailure)) throw error;
  }
  return { status: 404, body: 'Not found' };
}

async function start(
  kind: ExplorerStandIn['settings']['kind'],
  chain: MadeChain,
  answer: Answer,
): Promise<ExplorerStandIn> {
  const target = await startWebTarget({
    behaviour: (request, response) => {
      const url = new URL(request.url ?? '/', target.url);
      const reply = standIn.intercept?.(url) ?? replyTo(url, chain, answer);
      response.writeHead(reply.status ?? 200, reply.headers).end(reply.body);
    },
  });
  const standIn: ExplorerStandIn = {
    settings: { kind, url: `${target.url}api`, hosted: false },
    chain,
    requests: target.requests,
    stop: () => target.stop(),
  };
  return standIn;
}

/** The caller stops it. */
export function startEsplora(): Promise<ExplorerStandIn> {
  return start('esplora', new MadeChain('outputs'), esplora);
}

/** The caller stops it. */
export function startBlockscout(): Promise<ExplorerStandIn> {
  return start('blockscout', new MadeChain('accounts'), blockscout);
}
