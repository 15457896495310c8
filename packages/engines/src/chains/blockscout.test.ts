import { expect, it } from 'vitest';
import { Blockscout } from './blockscout';
import { movementOf } from './movement';

const [OWN, OTHER] = ['0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed', `0x${'22'.repeat(20)}`];
const hash = (digit) => `0x${String(digit).repeat(64)}`;
const item = {
  block_number: 9,
  timestamp: '2024-03-01T10:00:11.000000Z',
  from: { hash: OWN },
  to: { hash: OTHER },
  value: '5',
};
const signed = { ...item, status: 'ok', fee: { type: 'actual', value: '1' } };
const call = { ...item, from: item.to, to: item.from, index: 1, success: true, type: 'call' };

function read(transactions, internal) {
  const replies = { transactions, 'internal-transactions': internal };
  const explorer = new Blockscout(async (path) => {
    const items = replies[path.split('/')[2]];
    return items ? { items, next_page_params: null } : { coin_balance: null };
  });
  return explorer.stretch(OWN, { fromHeight: 0, pages: 9 });
}

it('reads a creation, and leaves out what was dropped or moved nothing', async () => {
  const { transactions, balanceUnits } = await read(
    [
      { ...signed, hash: hash(1), status: 'error', block_number: null, timestamp: null },
      { ...signed, hash: hash(2), to: null, created_contract: item.to },
    ],
    [
      { ...call, transaction_hash: hash(2), value: '2' },
      { ...call, transaction_hash: hash(2), index: 0 },
      { ...call, transaction_hash: hash(3), type: 'delegatecall' },
      { ...call, transaction_hash: hash(4), success: false },
    ],
  );
  expect(balanceUnits).toBeNull();
  expect(transactions.map((transaction) => movementOf(transaction, OWN))).toMatchObject([
    { direction: 'out', amountUnits: 3n, feeUnits: 1n, counterparties: [{ address: OTHER }] },
  ]);
});

it('refuses an amount that has been through a floating-point number', async () => {
  await expect(read([{ ...signed, hash: hash(1), value: 1e21 }], [])).rejects.toThrow(
    'not a list of transactions',
  );
});
