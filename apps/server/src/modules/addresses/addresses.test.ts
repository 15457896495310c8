import { readFileSync } from 'node:fs';
import { api } from '@parapet/core';
import { findWalletSecret } from '@parapet/core/wallet-secrets';
import { describeWithCorpus, importText, useServer } from '@parapet/testkit';
import { describe, expect, it } from 'vitest';

const SEGWIT = 'bc1qw508d6qejxtdg4y5r3zarvary0c5xw7kv8f3t4';
const TRON = 'TMVQGm1qAQYVdetCeGRRkTWYYrLXuHK2HC';
const ETHEREUM = '0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed';

const server = useServer();

async function tenant() {
  const { client } = await server.newOrganisation();
  return {
    bring: (name: string, text: string | Buffer) => importText(client, name, text),
    analyze: (address: string) => client.call(api.addresses.analyze, { body: { address } }),
    screen: (addresses: string[]) => client.call(api.addresses.screen, { body: { addresses } }),
  };
}

describe('analysing an address', () => {
  it('is unknown, not low, until the organisation has a list with wallets', async () => {
    const [{ bring, analyze }, other] = [await tenant(), await tenant()];
    await other.bring('theirs.txt', SEGWIT);
    await bring('addresses.txt', '203.0.113.7');
    expect(await analyze(SEGWIT)).toMatchObject({
      valid: true,
      currency: 'btc',
      network: 'mainnet',
      riskLevel: 'unknown',
      checked: [],
      unchecked: expect.arrayContaining([expect.stringContaining('none with wallet addresses')]),
    });

    await bring('wallets.txt', ETHEREUM);
    expect(await analyze(SEGWIT)).toMatchObject({
      riskLevel: 'low',
      findings: [],
      checked: ['wallets.txt'],
    });
  });

  it('is high on a list, in any case that the format allows and whatever the label', async () => {
    const { bring, analyze } = await tenant();
    const { warnings } = await bring('XBT.txt', [SEGWIT, TRON, ETHEREUM].join('\n'));
    expect(warnings).toEqual([expect.stringContaining('mixes coins')]);
    for (const address of [SEGWIT.toUpperCase(), TRON, ETHEREUM.toLowerCase()]) {
      expect(await analyze(address)).toMatchObject({
        valid: true,
        riskLevel: 'high',
        findings: [{ list: 'XBT.txt' }],
      });
    }
    expect(await analyze(TRON.replace('m', 'M'))).toMatchObject({
      valid: false,
      reason: expect.stringContaining('checksum'),
      currency: null,
      riskLevel: 'unknown',
      findings: [],
    });
  });
});

describeWithCorpus('published addresses', (pathOf) => {
  const json = (file: string) => JSON.parse(readFileSync(pathOf(`crypto/${file}`), 'utf8'));

  it('agrees with every test vector', async () => {
    const { screen } = await tenant();
    const tickers = {
      bitcoin: 'btc',
      ethereum: 'eth',
      litecoin: 'ltc',
      monero: 'xmr',
      tron: 'trx',
    };
    const networks = { main: 'mainnet', test: 'testnet', stage: 'stagenet', regtest: 'regtest' };
    // Some of the invalid ones are private keys, which are refused.
    const vectors = json('address-vectors.json').filter(
      ({ address, valid }) => valid || (address.trim() && !findWalletSecret(address)),
    );
    const answers = await screen(vectors.map(({ address }) => address));
    for (const [index, { address, valid, coin, kind, network }] of vectors.entries()) {
      const sharesBitcoinPrefix = coin === 'litecoin' && /^[23mn]/.test(address);
      expect(answers[index]).toMatchObject({
        valid,
        currency: valid ? tickers[sharesBitcoinPrefix ? 'bitcoin' : coin] : null,
        ...(kind && { kind, network: networks[network] }),
      });
    }
  });

  it.each(['XBT', 'ETH', 'LTC', 'XMR', 'TRX', 'BCH', 'USDC'])(
    "flags every address on OFAC's %s list",
    async (coin) => {
      const { bring, screen } = await tenant();
      const file = `ofac/sanctioned_addresses_${coin}.txt`;
      const list = readFileSync(pathOf(`crypto/${file}`), 'utf8');
      const records = json('expected.json')[file].distinct;
      expect(await bring('ofac.txt', list)).toMatchObject({ records, skipped: 0 });
      const addresses = list.trim().split('\n');
      expect(await screen(addresses)).toMatchObject(
        // The Monero list holds a hash that is no address.
        addresses.map((address) => ({
          valid: !/^[\da-f]{64}$/.test(address),
          riskLevel: 'critical',
        })),
      );
    },
  );
});
