import { api, MINUTE } from '@parapet/core';
import { movementOf } from '@parapet/engines';
import { useServer } from '@parapet/testkit';
import { startBlockscout, startEsplora } from '@parapet/testkit/explorers';
import { describe, expect, it, onTestFinished } from 'vitest';
import { Database } from '../../platform/database/database';
import { SYSTEM_SCOPE } from '../../platform/database/scope';
import { ExplorerRow } from './explorer.entity';
import { Explorers } from './explorers';

const BTC = 'bc1qw508d6qejxtdg4y5r3zarvary0c5xw7kv8f3t4';
const PAYEE = '1BvBMSEYstWetqTFn5Au4m4GFg7xJaNVN2';
const ETH = '0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed';
const [FAUCET, CONTRACT] = ['11', '22'].map((byte) => `0x${byte.repeat(20)}`);
const KEY = 'a-key-for-the-explorer';

const server = useServer();
const set = (body) => server.client.call(api.explorers.set, { body });
const test = ({ id }) => server.client.call(api.explorers.test, { params: { id } });
const reader = (currency = 'btc') => server.get(Explorers).forChain(currency, 'mainnet');
const history = async (options) => (await reader()).history(BTC, options);
const trace = (body) => server.client.call(api.traces.run, { body });

async function connect(start = startEsplora, settings = {}) {
  const standIn = await start();
  const { id } = await set({ ...standIn.settings, ...settings });
  onTestFinished(async () => {
    await standIn.stop();
    for (const params of await server.client.all(api.explorers.list))
      await server.client.call(api.explorers.remove, { params });
  });
  return Object.assign(standIn, { id });
}

function payInBlocks(chain, count) {
  for (let block = 0; block < count; block += 1) {
    chain.spend([], { [BTC]: 10 });
    chain.mine('2024-03-01T10:00:00Z');
  }
}

describe('settings', () => {
  it('keeps a key encrypted, and only for the server that it was given for', async () => {
    const explorer = await connect(startEsplora, { key: KEY, hosted: undefined });
    expect(explorer.requests).toEqual([]);
    const again = await set({ ...explorer.settings, hosted: true });
    expect(again).toMatchObject({ hasKey: true, automatic: false, currency: 'btc' });
    expect(await test(again)).toEqual({ ok: true, detail: 'Its newest block is 800000' });
    expect(explorer.requests).toMatchObject([{ headers: { authorization: `Bearer ${KEY}` } }]);
    const rows = await server.get(Database).read(SYSTEM_SCOPE).of(ExplorerRow).find();
    expect(JSON.stringify([rows, await server.client.all(api.audit.list)])).not.toContain(KEY);

    const other = await connect();
    expect(await server.client.all(api.explorers.list)).toMatchObject([
      { url: other.settings.url, hasKey: false, automatic: true },
    ]);
    await expect(set({ ...other.settings, url: `${other.settings.url}?key=1` })).rejects.toThrow(
      'must not hold a query',
    );
  });

  it.each([
    [{ status: 402 }, 'wants a key'],
    [{ status: 401, body: KEY }, 'refuses this one'],
    [{ status: 302, headers: { location: '/elsewhere' } }, '302'],
    [{ body: '<html>' }, 'not JSON'],
    [{ body: '{"items":[]}' }, 'not a list of blocks'],
  ])('names the cause of %j, until the explorer answers again', async (reply, cause) => {
    const explorer = await connect(startBlockscout, { key: KEY });
    explorer.intercept = () => reply;
    const detail = expect.stringContaining(cause);
    expect(await test(explorer)).toEqual({ ok: false, detail });
    expect(explorer.requests).toMatchObject([{ path: `/api/v2/blocks?type=block&apikey=${KEY}` }]);
    expect(await server.client.all(api.explorers.list)).toMatchObject([{ lastError: detail }]);
    explorer.intercept = undefined;
    await test(explorer);
    expect(await server.client.all(api.explorers.list)).toMatchObject([{ lastError: null }]);
  });

  it('asks again after a short 429, and not at all during a long one', async () => {
    const explorer = await connect(startBlockscout);
    const replies = [{ status: 429, headers: { 'x-ratelimit-reset': '20' } }];
    explorer.intercept = () => replies.shift();
    expect(await test(explorer)).toMatchObject({ ok: true });
    replies.push({ status: 429, headers: { 'retry-after': '120' } });
    for (const _ of [1, 2]) expect((await test(explorer)).detail).toContain('fewer requests');
    expect(explorer.requests).toHaveLength(3);
    server.clock.advance(2 * MINUTE);
    expect(await test(explorer)).toMatchObject({ ok: true });
  });
});

describe('Esplora', () => {
  it('pages through a whole history, and later through its unsettled part', async () => {
    const { chain, requests } = await connect();
    payInBlocks(chain, 160);
    const waiting = chain.spend([BTC], { [PAYEE]: 1000, [BTC]: 590 });
    const whole = await (await reader()).history(BTC.toUpperCase());
    expect(whole).toEqual(chain.historyOf(BTC));
    expect(whole).toMatchObject({ balanceUnits: 1600n, unconfirmedUnits: -1010n });
    expect(requests.splice(0)).toHaveLength(8);

    const knownHeight = chain.height;
    chain.undoBlocks(1);
    chain.drop(waiting);
    const later = await history({ knownHeight });
    expect(later).toMatchObject({ balanceUnits: 1590n, unconfirmedUnits: 10n });
    expect(later.fromHeight).toSatisfy((height) => height > 0 && height <= knownHeight - 100);
    expect(later.transactions[0]).toEqual({ ...whole.transactions[1], block: null });
    expect(requests).toHaveLength(6);
  });

  it('does not take a reorganisation between two pages for the end of the history', async () => {
    const explorer = await connect();
    payInBlocks(explorer.chain, 30);
    explorer.intercept = ({ pathname }) => {
      if (pathname.includes('/chain/')) explorer.chain.undoBlocks(25);
    };
    await expect(history()).rejects.toThrow('counts 30 transactions but listed 25');
  });

  it('says when there are more unconfirmed transactions than are listed', async () => {
    const { chain } = await connect();
    for (let count = 0; count < 51; count += 1) chain.spend([], { [BTC]: 1 });
    expect(await history()).toMatchObject({ allUnconfirmed: false, unconfirmedUnits: 51n });
  });

  it("gives the rate of a day, once, and never another day's", async () => {
    const { chain, requests } = await connect();
    const withoutPrices = await reader();
    expect(await withoutPrices.usdRate('2024-03-01T00:00:00Z')).toBeNull();
    expect(await withoutPrices.usdRate('2024-03-02T00:00:00Z')).toBeNull();
    expect(requests.splice(0)).toHaveLength(1);

    chain.rates.set('2024-03-01', 61_000).set('2024-03-03', -1);
    const rates = [];
    for (const day of ['03-01', '03-01', '03-02', '03-03', '02-01'])
      rates.push(await (await reader()).usdRate(`2024-${day}T23:59:59Z`));
    expect(rates).toEqual([61_000, 61_000, null, null, null]);
    expect(requests).toHaveLength(4);
  });
});

describe('Blockscout', () => {
  it('reads ether exactly, with what contracts paid and what failed', async () => {
    const { chain, requests } = await connect(startBlockscout);
    const ethereum = await reader('eth');
    expect(await ethereum.history(ETH)).toMatchObject({ transactions: [], balanceUnits: 0n });
    for (let count = 0; count < 60; count += 1) chain.transfer(FAUCET, ETH, 10n ** 18n + 1n);
    chain.mine('2024-03-01T10:00:00Z');
    chain.transfer(FAUCET, CONTRACT, 0, { internal: [[CONTRACT, ETH, 7]] });
    chain.mine('2024-03-02T10:00:00Z');
    chain.transfer(ETH, CONTRACT, 500, { fee: 3, failed: true });
    chain.mine('2024-03-03T10:00:00Z');
    chain.transfer(ETH, FAUCET, 9);
    chain.rates.set('2024-03-01', 3400.5).set('2024-03-02', 3500);

    const { transactions, ...totals } = await ethereum.history(ETH);
    expect(totals).toMatchObject({ balanceUnits: 60n * 10n ** 18n + 64n, unconfirmedUnits: -9n });
    expect(transactions).toHaveLength(63);
    expect(transactions.slice(0, 4).map((each) => movementOf(each, ETH))).toMatchObject([
      { direction: 'out', amountUnits: 9n, feeUnits: null },
      { direction: 'out', amountUnits: 0n, feeUnits: 3n, failed: true },
      { direction: 'in', amountUnits: 7n, counterparties: [{ address: CONTRACT }] },
      { direction: 'in', amountUnits: 10n ** 18n + 1n },
    ]);
    requests.length = 0;
    const rates = [];
    for (const day of [1, 2, 3]) rates.push(await ethereum.usdRate(`2024-03-0${day}T10:00:00Z`));
    expect([rates, requests.length]).toEqual([[3400.5, 3500, null], 1]);
  });

  it('does not take a server that knows no path for an empty wallet', async () => {
    (await connect(startBlockscout)).intercept = () => ({ status: 404 });
    await expect((await reader('eth')).history(ETH)).rejects.toThrow('404');
  });
});

describe('following funds', () => {
  it("reaches the team's label within the budget, and is audited", async () => {
    const { chain, requests } = await connect();
    chain.spend([], { [BTC]: 1000 });
    chain.spend([BTC], { between: 1000 });
    chain.spend(['between'], { [PAYEE]: 250, rest: 750 });
    const body = { address: PAYEE, kind: 'exchange', name: 'An Exchange' };
    await server.client.call(api.addressLabels.set, { body });
    expect(await trace({ address: `bitcoin:${BTC}`, requests: 4 })).toMatchObject({
      address: BTC,
      exposures: [{ share: 0.25, path: [BTC, 'between', PAYEE], finding: { subject: body.name } }],
      requests: 4,
      complete: false,
    });
    expect(requests).toHaveLength(4);
    expect(await server.client.all(api.audit.list)).toContainEqual(
      expect.objectContaining({ action: 'funds.trace' }),
    );
  });

  it('says that it read only the newest part of a long history', async () => {
    payInBlocks((await connect()).chain, 80);
    expect(await trace({ address: BTC, requests: 4 })).toMatchObject({
      nodes: [{ end: 'budget' }],
      warnings: expect.arrayContaining([expect.stringContaining('newest 50 transactions')]),
    });
  });

  it('tells the explorer nothing of a typo or a key, and names what is missing', async () => {
    const explorer = await connect();
    await expect(trace({ address: BTC.replace('w5', '5w') })).rejects.toThrow('checksum');
    await expect(trace({ address: '7c'.repeat(32) })).rejects.toThrow('key');
    await expect(trace({ address: ETH })).rejects.toThrow('No explorer is set for ETH');
    expect(explorer.requests).toEqual([]);
    explorer.intercept = () => ({ status: 503 });
    await expect(trace({ address: BTC })).rejects.toMatchObject({ status: 502 });
  });
});
