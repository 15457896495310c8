import { bech32 } from '@scure/base';
import { decoded, failedChecksum, invalid, mixesCase, type WalletFormat } from './format';

const MAIN_PREFIX = 'bitcoincash';
const NETWORKS = [
  [MAIN_PREFIX, 'mainnet'],
  ['bchtest', 'testnet'],
  ['bchreg', 'regtest'],
] as const;
const ALPHABET = 'qpzry9x8gf2tvdw0s3jn54khce6mua7l';
const CHECKSUM_WORDS = 8;
const HASH_BYTES = [20, 24, 28, 32, 40, 48, 56, 64];
const KINDS = ['p2pkh', 'p2sh', 'p2pkh-tokens', 'p2sh-tokens'];

// The checksum has 40 bits. It is kept in halves, since a BigInt would take most of a screening.
const HALF = 0xfffff;
const GENERATORS = [0x98f2bc8e61, 0x79b76d99e2, 0xf33e5fb3c4, 0xae2eabe2a8, 0x1e4f43e470];
const feedback = (half: (generator: number) => number): Int32Array =>
  Int32Array.from({ length: 32 }, (_, overflow) =>
    GENERATORS.reduce((sum, one, bit) => ((overflow >> bit) & 1 ? sum ^ half(one) : sum), 0),
  );
const HIGH_FEEDBACK = feedback((generator) => Math.floor(generator / (HALF + 1)));
const LOW_FEEDBACK = feedback((generator) => generator % (HALF + 1));

const prefixWords = (prefix: string): number[] => [
  ...Array.from(prefix, (letter) => letter.charCodeAt(0) & 31),
  0,
];
const MAIN_PREFIX_WORDS = prefixWords(MAIN_PREFIX);
const BLANK_CHECKSUM = Array.from({ length: CHECKSUM_WORDS }, () => 0);

function withChecksum(prefix: number[], words: number[]): string {
  let high = 0;
  let low = 1;
  for (const word of prefix.concat(words, BLANK_CHECKSUM)) {
    const overflow = high >> 15;
    high = (((high << 5) & HALF) | (low >> 15)) ^ (HIGH_FEEDBACK[overflow] ?? 0);
    low = ((low << 5) & HALF) ^ word ^ (LOW_FEEDBACK[overflow] ?? 0);
  }
  low ^= 1;
  const all = words.concat(
    high >> 15,
    high >> 10,
    high >> 5,
    high,
    low >> 15,
    low >> 10,
    low >> 5,
    low,
  );
  return String.fromCharCode(...all.map((word) => ALPHABET.charCodeAt(word & 31)));
}

/** On the main network, without its prefix. */
export function cashAddrOf(kind: string, payload: Uint8Array): string {
  return withChecksum(MAIN_PREFIX_WORDS, bech32.toWords(payload.with(0, KINDS.indexOf(kind) << 3)));
}

/** Bitcoin Cash, with or without its prefix: sanctions lists leave it off. */
export const cashAddr: WalletFormat = {
  claims: (address) =>
    /^(?:(?:bitcoincash|bchtest|bchreg):[a-z\d]+|[qpzr](?:[a-z\d]{40,42}|[a-z\d]{60}))$/i.test(
      address,
    ),
  check(address) {
    const colon = address.indexOf(':');
    const written = address.slice(colon + 1);
    if (mixesCase(written)) return invalid('A CashAddr address may not mix upper and lower case');
    const [named, body] = [address.slice(0, colon + 1).toLowerCase(), written.toLowerCase()];
    const words = Array.from(body.slice(0, -CHECKSUM_WORDS), (one) => ALPHABET.indexOf(one));
    const [, network] =
      NETWORKS.find(
        ([prefix]) =>
          (named === '' || named === `${prefix}:`) &&
          body === withChecksum(prefixWords(prefix), words),
      ) ?? [];
    if (!network) return failedChecksum('CashAddr');

    const payload = bech32.fromWordsUnsafe(words) || new Uint8Array();
    const [version = 0] = payload;
    const kind = KINDS[version >> 3];
    if (!kind || payload.length - 1 !== HASH_BYTES[version & 7])
      return invalid('The checksum holds, but this is no known kind of Bitcoin Cash address');
    return decoded({ currency: 'bch', network, kind }, body, payload);
  },
};
