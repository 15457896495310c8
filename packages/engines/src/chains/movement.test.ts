import { readFileSync } from 'node:fs';
import { describeWithCorpus } from '@parapet/testkit/corpus';
import { describe, expect, it } from 'vitest';
import { isCoinJoin } from './coinjoin';
import { Esplora } from './esplora';
import { balanceChange, linkedAddresses, movementOf } from './movement';

const coins = (pairs) => pairs.map(([address, units]) => ({ address, units: BigInt(units) }));
const spending = (inputs, outputs) => ({
  model: 'outputs',
  hash: '',
  block: null,
  inputs: coins(inputs),
  outputs: coins(outputs),
});
const many = (prefix, count, units) =>
  Array.from({ length: count }, (_, index) => [`${prefix}${index}`, units(index)]);

describe('on Bitcoin', () => {
  const payment = spending(
    [['ann', 1000]],
    [
      ['bob', 300],
      ['ann', 690],
      [null, 0],
    ],
  );

  it('counts neither change nor the fee as paid', () => {
    expect(movementOf(payment, 'ann')).toMatchObject({
      direction: 'out',
      amountUnits: 300n,
      changeUnits: 690n,
      feeUnits: 10n,
      counterparties: [{ address: 'bob', units: 300n }],
    });
    expect(movementOf(payment, 'bob')).toMatchObject({
      direction: 'in',
      amountUnits: 300n,
      changeUnits: 0n,
      feeUnits: null,
      counterparties: [{ address: 'ann', units: 1000n }],
    });
  });

  it('knows a consolidation, and newly mined coins', () => {
    const gathered = spending(
      [
        ['ann', 600],
        ['ann', 400],
      ],
      [['ann', 990]],
    );
    expect(movementOf(gathered, 'ann')).toMatchObject({ direction: 'self', amountUnits: 0n });
    expect(movementOf(spending([], [['ann', 50]]), 'ann')).toMatchObject({
      direction: 'in',
      amountUnits: 50n,
      counterparties: [],
    });
  });

  it('links addresses that pay together, and takes what returns to one of them for change', () => {
    const joint = spending(
      [
        ['ann', 750],
        ['amy', 250],
      ],
      [
        ['bob', 400],
        ['amy', 560],
      ],
    );
    expect(linkedAddresses([joint, payment], 'ann')).toEqual(['amy']);
    expect(linkedAddresses([joint], 'bob')).toEqual([]);
    const [ann, amy] = [movementOf(joint, 'ann'), movementOf(joint, 'amy')];
    expect(ann).toMatchObject({ feeUnits: 30n, counterparties: [{ address: 'bob' }] });
    expect([ann, amy].map(balanceChange)).toEqual([-750n, 310n]);
  });

  it('links nobody through a CoinJoin', () => {
    const join = spending(
      many('in', 5, () => 1_000_300),
      many('out', 5, () => 1_000_000),
    );
    expect(linkedAddresses([join], 'in0')).toEqual([]);
    expect(movementOf(join, 'in0')).toMatchObject({ coinJoin: true, counterparties: [] });
  });

  it.each([
    ['with change', true, 4, [...many('a', 4, () => 50_000), ...many('b', 4, (n) => 9000 + n)]],
    ['of several values', true, 9, many('a', 12, (n) => 10_000 * 2 ** (n % 4))],
    ['equal payouts by one payer', false, 1, many('a', 20, () => 50_000)],
    ['equal payouts by a few', false, 3, many('a', 20, () => 50_000)],
    ["an exchange's batch", false, 9, many('a', 40, (n) => 50_000 + Math.max(n, 3))],
    ['inscriptions', false, 4, many('a', 4, () => 546)],
  ])('tells a CoinJoin by its shape: %s is %s', (_, expected, payers, outputs) => {
    expect(
      isCoinJoin(
        spending(
          many('in', payers, () => 9_000_000),
          outputs,
        ),
      ),
    ).toBe(expected);
  });
});

it('on Ethereum, takes a refund for change', () => {
  const transfers = [
    { from: 'ann', to: 'shop', units: 100n },
    { from: 'shop', to: 'ann', units: 30n },
  ];
  const transaction = { model: 'accounts', sender: 'ann', fee: 2n, failed: false, transfers };
  const movement = movementOf(transaction, 'ann');
  expect(movement).toMatchObject({ direction: 'out', amountUnits: 70n, changeUnits: 30n });
  expect(balanceChange(movement)).toBe(-72n);
  expect(movementOf(transaction, 'shop')).toMatchObject({ amountUnits: 70n, feeUnits: null });
});

describeWithCorpus("a wallet's own samples of Esplora", (pathOf) => {
  const json = (file) => JSON.parse(readFileSync(pathOf(`crypto/${file}`), 'utf8'));

  it.each(['confirmed', 'pending'])('reads the %s transactions', async (name) => {
    const file = `esplora/address-txs-${name}.json`;
    const expected = json('expected.json')[file];
    expect(expected.length).toBeGreaterThan(0);
    for (const [index, reply] of json(file).entries()) {
      const { txid, confirmed, inputs, outputs } = expected[index];
      const read = await new Esplora(async () => reply).transaction(txid);
      expect(read.block !== null).toBe(confirmed);
      expect(read).toMatchObject({
        hash: txid,
        inputs: coins(inputs),
        outputs: coins(outputs),
      });
    }
  });
});
