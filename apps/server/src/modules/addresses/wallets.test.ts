import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { api, MINUTE } from '@parapet/core';
import { describeOnEachDatabase, importText, listen, useServer } from '@parapet/testkit';
import { startBlockscout, startEsplora } from '@parapet/testkit/explorers';
import { describe, expect, it, onTestFinished } from 'vitest';

const OURS = 'bc1qw508d6qejxtdg4y5r3zarvary0c5xw7kv8f3t4';
const [SHOP, PAYER, GANG, SPARE, MIXER] = [
  'bc1q6uf9excd35anq84rjttl5j26aqd6xufvthy385',
  'bc1qkva820k6jg6v8svcycx8ehk86nz7h37y3h2vl6',
  'bc1q5z26ne88ffzndymxfxgfxqh7pe8p32rmg60uaa',
  'bc1qpus2nnc4vqee5ynw369xvyv5tygx4kyww2x5ls',
  'bc1q0ypttgs9wpwlalnfff9xwamg850jrnauhgwyx3',
];
const ETHER = '0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed';
const MONERO =
  '44AFFq5kSiGBoZ4NMDwYtN18obc8AemS33DBLWs3H7otXft3XjrpDtQGv7SqSsaBYBb98uNbr2VBBEt7f2wfn3RVGQBEP3A';
const [MARCH, APRIL] = ['2024-03-01T12:00:00.000Z', '2024-04-01T12:00:00.000Z'];

function tenantsOf(server) {
  return async (role?) => {
    const { client, organisation } = await server.newOrganisation(role);
    const analyze = (address) => client.call(api.addresses.analyze, { body: { address } });
    const wallet = (id) => client.call(api.cryptoWallets.get, { params: { id } });
    const tenant = {
      client,
      organisation,
      analyze,
      wallet,
      track: async (address) => (await analyze(address)).walletId,
      label: (address, kind, name) =>
        client.call(api.addressLabels.set, { body: { address, kind, name } }),
      alerts: () => client.all(api.alerts.list),
      transactions: () => client.all(api.cryptoTransactions.list),
      payments: () => client.all(api.ransomwarePayments.list),
      until: (id, expected) => expect.poll(() => wallet(id)).toMatchObject(expected),
      read: async (id, history = 'read') => {
        await client.call(api.cryptoWallets.readHistory, { params: { id } });
        await tenant.until(id, { history });
        return wallet(id);
      },
    };
    // Or the next test's explorer would be asked about them.
    onTestFinished(async () => {
      for (const { id } of await client.all(api.cryptoWallets.list))
        await client.call(api.cryptoWallets.remove, { params: { id } });
    });
    return tenant;
  };
}

async function explorerOn(server, settings = {}, start = startEsplora) {
  const standIn = await start();
  const body = { ...standIn.settings, ...settings };
  const { id } = await server.client.call(api.explorers.set, { body });
  onTestFinished(async () => {
    await server.client.call(api.explorers.remove, { params: { id } }).catch(() => {});
    await standIn.stop();
  });
  return standIn;
}

describe('tracking a wallet', () => {
  const server = useServer();
  const newTenant = tenantsOf(server);

  it('tracks a valid address once, however it is written, and not for a viewer', async () => {
    const { client, track, wallet } = await newTenant();
    const id = await track(OURS);
    expect(await track(`bitcoin:${OURS.toUpperCase()}?amount=1`)).toBe(id);
    expect(await track(OURS.replace('w', 'x'))).toBeNull();
    expect(await wallet(id)).toMatchObject({
      riskLevel: 'unknown',
      history: 'no-explorer',
      balance: null,
      transactionCount: null,
    });
    expect(await client.all(api.audit.list, { query: { q: 'action:wallet.track' } })).toHaveLength(
      1,
    );
    expect(await (await newTenant('viewer')).analyze(OURS)).toMatchObject({
      valid: true,
      walletId: null,
    });
  });

  it('refuses a key or a seed phrase in any field, and keeps it nowhere', async () => {
    const { client, analyze, track, label } = await newTenant();
    const key = createHash('sha256').update('no real key').digest('hex');
    const phrase = `${'abandon '.repeat(11)}about`;
    const params = { id: await track(OURS) };
    for (const attempt of [
      () => analyze(key),
      () => analyze(phrase),
      () => label(OURS, 'own', phrase),
      () => client.call(api.addresses.screen, { body: { addresses: phrase.split(' ') } }),
      () => client.call(api.addresses.find, { body: { text: `Ours: ${phrase}` } }),
      () => client.call(api.cryptoWallets.update, { params, body: { note: key } }),
    ])
      await expect(attempt()).rejects.toThrow(/^(?!.*(abandon|[\da-f]{64})).*refused/);
    const files = readdirSync(server.dataDir, { withFileTypes: true }).filter(
      (one) => one.isFile() && !one.name.includes('lock'),
    );
    const stored = files
      .map(({ name }) => readFileSync(join(server.dataDir, name), 'latin1'))
      .join('');
    expect([OURS, key, 'abandon'].map((text) => stored.includes(text))).toEqual([
      true,
      false,
      false,
    ]);
  });

  it('finds the addresses in a note, and names one that is mistyped', async () => {
    const { client, label } = await newTenant();
    await label(GANG.toUpperCase(), 'ransomware', 'PaperKite');
    const text = `Send it to ${GANG}, or else to ${OURS.replace('w', 'x')}.`;
    expect(await client.call(api.addresses.find, { body: { text } })).toMatchObject([
      { address: GANG, riskLevel: 'high', findings: [{ kind: 'label', subject: 'PaperKite' }] },
      { valid: false, reason: expect.stringContaining('checksum') },
    ]);
    expect(await client.all(api.cryptoWallets.list)).toEqual([]);
  });

  it('screens it again when a list or a label changes, and alerts once', async () => {
    const { client, track, label, until, alerts } = await newTenant();
    const id = await track(OURS);
    await label(OURS, 'exchange', 'Coin Corner');
    await until(id, { riskLevel: 'unknown', tags: ['Coin Corner'] });
    await importText(client, 'ofac.txt', OURS);
    await until(id, {
      riskLevel: 'critical',
      suspicious: true,
      tags: ['sanctions', 'Coin Corner'],
    });
    await importText(client, 'other.txt', SHOP);
    await until(id, { checked: expect.arrayContaining(['other.txt']) });
    expect(await alerts()).toMatchObject([{ severity: 'critical', count: 1, signature: OURS }]);

    const body = { kind: 'false-positive', values: [OURS] };
    await client.call(api.indicatorMarks.create, { body });
    await until(id, { riskLevel: 'low' });
  });

  it("says that Monero's history cannot be read", async () => {
    const { track, read, until } = await newTenant();
    const id = await track(MONERO);
    await until(id, { history: 'unreadable' });
    await expect(read(id)).rejects.toThrow("Monero's history cannot be read");
  });

  it('tells a hosted explorer only what was asked of that explorer, unless it is the default', async () => {
    const { track, read, until } = await newTenant();
    const [asked, unasked] = [await track(OURS), await track(SHOP)];
    const first = await explorerOn(server, { hosted: true });
    await until(unasked, { history: 'not-asked', explorer: { hosted: true } });
    expect(first.requests).toEqual([]);
    expect(await read(asked)).toMatchObject({ balance: 0, transactionCount: 0 });
    expect(JSON.stringify(first.requests)).not.toContain(SHOP);

    const second = await explorerOn(server, { hosted: true });
    await until(asked, { history: 'not-asked' });
    expect(second.requests).toEqual([]);
    await explorerOn(server, { hosted: true, automatic: true });
    await until(unasked, { history: 'read' });
  });

  it('keeps what it had when the explorer fails, says so, and tries again', async () => {
    const { track, read, until } = await newTenant();
    const explorer = await explorerOn(server, { automatic: false });
    explorer.chain.spend([], { [OURS]: 7000 });
    explorer.chain.mine(MARCH);
    const id = await track(OURS);
    await read(id);
    explorer.intercept = () => ({ status: 503 });
    expect(await read(id, 'failed')).toMatchObject({
      balanceUnits: '7000',
      historyNote: expect.stringContaining('503'),
    });
    explorer.intercept = undefined;
    server.clock.advance(6 * MINUTE);
    await until(id, { history: 'read', historyNote: null });
  });

  it('reads Ethereum exactly, and takes a failed transfer for no payment', async () => {
    const { track, read, label, transactions, payments } = await newTenant();
    const { chain } = await explorerOn(server, { automatic: false }, startBlockscout);
    const gang = `0x${'2'.repeat(40)}`;
    await label(gang, 'ransomware', 'PaperKite');
    chain.transfer(`0x${'1'.repeat(40)}`, ETHER, 10n ** 21n + 1n);
    chain.mine(MARCH);
    chain.transfer(ETHER, gang, 5, { fee: 21_000, failed: true });
    chain.mine(APRIL);
    expect(await read(await track(ETHER))).toMatchObject({ balanceUnits: '999999999999999979001' });
    expect(await transactions()).toMatchObject([
      { failed: true, feeUnits: '21000', suspicious: true },
      { amountUnits: '1000000000000000000001', amount: 1000 },
    ]);
    expect(await payments()).toEqual([]);
  });

  it('keeps the older pages when it polls, and gives a burst one alert', async () => {
    const { track, until, alerts } = await newTenant();
    const { chain, requests } = await explorerOn(server);
    for (let block = 0; block < 80; block += 1) {
      chain.spend([], { [OURS]: 1000 });
      chain.height += 10;
      chain.mine(MARCH);
    }
    const id = await track(OURS);
    await until(id, { transactionCount: 80 });
    requests.length = 0;
    for (let made = 0; made < 6; made += 1) chain.spend([], { [OURS]: 1 });
    server.clock.advance(2 * MINUTE);
    await until(id, {
      transactionCount: 86,
      balanceUnits: '80000',
      unconfirmedUnits: '6',
      historyNote: null,
    });
    expect(requests.filter(({ path }) => path.includes('/txs'))).toHaveLength(1);
    expect(await alerts()).toMatchObject([{ count: 6 }]);
  });
});

describeOnEachDatabase("a wallet's history", (database) => {
  const server = useServer({ database });
  const newTenant = tenantsOf(server);

  it('has change, fees, rates of the day, linked addresses and mixing, and is no news', async () => {
    const { client, track, read, label, transactions, alerts } = await newTenant();
    const { chain } = await explorerOn(server, { automatic: false });
    chain.rates.set('2024-03-01', 60_000);
    chain.spend([], { [OURS]: 90_000_000, [SPARE]: 10_000_000 });
    chain.mine(MARCH);
    chain.spend([OURS, SPARE], { [SHOP]: 50_000_000, [PAYER]: 20_000_000, [OURS]: 29_990_000 });
    chain.mine(APRIL);
    const mixed = 19_000_000;
    chain.spend([OURS, SHOP, PAYER], {
      [GANG]: mixed,
      [SPARE]: mixed,
      [MIXER]: mixed,
      [SHOP]: 42_000_000,
    });

    expect(await read(await track(OURS))).toMatchObject({
      balance: 0.2999,
      unconfirmedUnits: '-29990000',
      transactionCount: 3,
      firstSeen: MARCH,
      linkedAddresses: [SPARE],
    });
    expect(await transactions()).toMatchObject([
      { confirmed: false, blockHeight: null, mixingService: true, suspicious: true },
      {
        direction: 'out',
        toAddress: SHOP,
        changeUnits: '29990000',
        feeUnits: '9000',
        usdValue: null,
        suspicious: false,
      },
      { direction: 'in', fromAddress: null, amount: 0.9, usdRate: 60_000, usdValue: 54_000 },
    ]);
    expect(await alerts()).toEqual([]);

    await label(PAYER, 'mixer', 'Tumble Dry');
    await expect
      .poll(() => client.call(api.cryptoWallets.summary))
      .toMatchObject({
        wallets: 1,
        transactions: 3,
        suspiciousTransactions: 2,
        mixing: 2,
        ransomUsd: 0,
      });
  });

  it('alerts on a new transaction, and undoes one that a reorganisation drops', async () => {
    const { client, track, read, transactions, alerts } = await newTenant();
    const { chain } = await explorerOn(server, { automatic: false });
    const id = await track(OURS);
    await read(id);
    const hash = chain.spend([], { [OURS]: 150_000_000 });
    await read(id);
    chain.mine(MARCH);
    await read(id);
    const [alert, ...others] = await alerts();
    expect([alert.title, others]).toEqual([`The wallet ${OURS} received 1.5 BTC`, []]);

    chain.undoBlocks(1);
    chain.drop(hash);
    expect(await read(id)).toMatchObject({ balance: 0, transactionCount: 0, lastActivity: null });
    expect(await transactions()).toEqual([]);
    expect(await client.call(api.alerts.get, { params: { id: alert.id } })).toMatchObject({
      description: expect.stringMatching(/^Undone: a reorganisation/),
      history: [
        {},
        { text: expect.stringContaining('in block') },
        { text: expect.stringContaining('undid') },
      ],
    });
  });

  it('counts a ransom once though both sides are tracked, pushes it, and files it in a case', async () => {
    const { client, track, read, label, payments } = await newTenant();
    const { chain } = await explorerOn(server, { automatic: false });
    const heard = await listen(client);
    chain.rates.set('2024-04-01', 70_000);
    chain.spend([], { [OURS]: 300_000_000, [PAYER]: 10_000_000 });
    chain.spend([PAYER], { [GANG]: 9_000_000 });
    chain.mine(MARCH);
    const [gang, ours] = [await track(GANG), await track(OURS)];
    await read(gang);
    await read(ours);

    await label(GANG, 'ransomware', 'PaperKite');
    await expect.poll(payments).toMatchObject([{ victimId: PAYER, caseId: expect.any(String) }]);
    const [{ caseId }] = await payments();
    const summary = () => client.call(api.cryptoWallets.summary);
    expect(await summary()).toMatchObject({ highRisk: 1, ransomUsd: null, unpricedPayments: 1 });

    const hash = chain.spend([OURS], { [GANG]: 200_000_000, [SPARE]: 99_000_000 });
    chain.mine(APRIL);
    await read(gang);
    await read(ours);
    const paid = {
      hash,
      amount: 2,
      currency: 'btc',
      ransomwareFamily: 'PaperKite',
      victimId: OURS,
    };
    await expect.poll(payments).toMatchObject([{ ...paid, caseId }, { caseId }]);
    expect(await summary()).toMatchObject({ ransomwarePayments: 2, ransomUsd: 140_000 });
    await expect
      .poll(() => heard.pushes)
      .toContainEqual({ type: 'ransomware_payment_detected', data: expect.objectContaining(paid) });

    const into = await client.call(api.cases.create, { body: { title: 'The incident' } });
    await client.call(api.cases.merge, { params: { id: caseId }, body: { into: into.id } });
    expect(await payments()).toMatchObject([{ caseId: into.id }, { caseId: into.id }]);

    await client.call(api.cryptoWallets.remove, { params: { id: gang } });
    await expect.poll(payments).toMatchObject([{ ...paid, walletId: ours }]);
    chain.undoBlocks(1);
    chain.drop(hash);
    await read(ours);
    expect(await payments()).toEqual([]);
  });
});
