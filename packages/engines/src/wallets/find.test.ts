import { expect, it } from 'vitest';
import { findWallets, scanForWallets } from './find';

const SEGWIT = 'bc1qw508d6qejxtdg4y5r3zarvary0c5xw7kv8f3t4';
const LEGACY = '1A1zP1eP5QGefi2DMPTfTL5SLmv7DivfNa';
const ETHEREUM = '0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed';
const split = (address, length, between) =>
  address.match(new RegExp(`.{1,${length}}`, 'g')).join(between);

it.each([
  [`Send 0.5 BTC to "${LEGACY}". Or (${ETHEREUM})!`, [LEGACY, ETHEREUM]],
  [`请支付到${LEGACY}。`, [LEGACY]],
  [`> pay to ${split(SEGWIT, 20, '\r\n> ')}\r\n> today`, [SEGWIT]],
  [split(LEGACY, 30, '=\n'), [LEGACY]],
  [`Pay this ${split(LEGACY, 4, ' ')} soon`, [LEGACY]],
  [split(LEGACY, 17, '[.]'), [LEGACY]],
  [split(LEGACY, 9, '\u200b'), [LEGACY]],
  [`${SEGWIT}\n${SEGWIT.toUpperCase()}\n${LEGACY}`, [SEGWIT, LEGACY]],
  [`${SEGWIT} <a href="bitcoin:${SEGWIT}?amount=2">`, [`bitcoin:${SEGWIT}?amount=2`]],
  [`Bitcoin:${ETHEREUM}`, [ETHEREUM]],
  [`https://explorer.example/address/${LEGACY}?page=2`, [LEGACY]],
  [`Your id is 0x${'ab'.repeat(32)}, or ${'1a'.repeat(16)}`, []],
])('finds the addresses in %j', (note, addresses) => {
  expect(findWallets(note)).toEqual(addresses);
});

it('tells a mistyped address from a text that has none', () => {
  const typo = LEGACY.replace('z', 'y');
  expect(scanForWallets(`Pay ${typo}.`)).toEqual({ valid: [], mistyped: [typo] });
});

it('finds a plain address after any number of near misses', () => {
  expect(findWallets(`${'1aB2 '.repeat(5000)}. ${LEGACY}`)).toEqual([LEGACY]);
});
