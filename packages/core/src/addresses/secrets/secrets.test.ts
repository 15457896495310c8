import { sha256 } from '@noble/hashes/sha2.js';
import { createBase58check } from '@scure/base';
import { entropyToMnemonic } from '@scure/bip39';
import { wordlist as english } from '@scure/bip39/wordlists/english.js';
import { wordlist as japanese } from '@scure/bip39/wordlists/japanese.js';
import { wordlist as spanish } from '@scure/bip39/wordlists/spanish.js';
import { expect, it } from 'vitest';
import { findWalletSecret } from '.';

const BYTES = sha256(Uint8Array.of(1));
const HEX = Array.from(BYTES, (byte) => byte.toString(16).padStart(2, '0')).join('');
const encoded = (...bytes: number[]) => createBase58check(sha256).encode(Uint8Array.from(bytes));
const WIF = encoded(0x80, ...BYTES, 1);
const extended = (...version: number[]) =>
  encoded(...version, ...new Uint8Array(9), ...BYTES, 0, ...BYTES);
const phrase = (wordlist: string[]) => entropyToMnemonic(BYTES.subarray(0, 16), wordlist);
const WORDS = phrase(english).split(' ');
// A wallet of Monero's own tests.
const MONERO =
  'velvet lymph giddy number token physics poetry unquoted nibs useful sabotage limits benches lifestyle eden nitrogen anvil fewest avoid batch vials washing fences goat unquoted';

it.each([
  ...[0x80, 0xef, 0xb0, 0x9e].flatMap((version) => [
    `key: ${encoded(version, ...BYTES)}.`,
    `bitcoin:${encoded(version, ...BYTES, 1)}`,
  ]),
  WIF.slice(0, 20) + WIF.slice(21),
  `wpkh(${extended(0x04, 0x88, 0xad, 0xe4)}/0/*)`,
  extended(0x04, 0xb2, 0x43, 0x0c),
  ` ${HEX}\n`,
  `"0x${HEX.toUpperCase()}"`,
  `Pay here.\nPRIVATE_KEY=0x${HEX}`,
])('knows a private key, and does not repeat it (%#)', (text) => {
  const secret = findWalletSecret(text);
  expect(secret?.kind).toBe('private-key');
  expect(secret?.message).not.toMatch(/\w{20}/);
});

it.each([
  WORDS.join(' '),
  `The wallet: ${WORDS.join(', ').toUpperCase()}. Keep it`,
  WORDS.map((word, index) => `${index + 1}. ${word}`).join('\r\n'),
  WORDS.with(5, 'mistypd').join(' '),
  phrase(spanish).normalize('NFC'),
  phrase(japanese),
  `Restore from\n${MONERO}\n`,
])('knows a seed phrase however it is written down (%#)', (text) => {
  expect(findWalletSecret(text)?.kind).toBe('seed-phrase');
});

it.each([
  'bc1qw508d6qejxtdg4y5r3zarvary0c5xw7kv8f3t4',
  '0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed',
  extended(0x04, 0x88, 0xb2, 0x1e),
  WORDS.slice(0, 8).join(' '),
  `ALL YOUR FILES HAVE BEEN ENCRYPTED you will need our private key because only that can open them
   again never try any other tool you will lose all data and the price will double every day
   Your id: ${HEX}\nYour code: ${WIF.slice(0, -1)}x`,
])('lets addresses and ransom notes pass (%#)', (text) => {
  expect(findWalletSecret(text)).toBeUndefined();
});
