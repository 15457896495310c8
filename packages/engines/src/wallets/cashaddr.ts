import { failedChecksum, invalid, mixesCase, type WalletFormat } from './format';

const PREFIX = 'bitcoincash';
const ALPHABET = 'qpzry9x8gf2tvdw0s3jn54khce6mua7l';
const GENERATORS = [0x98f2bc8e61n, 0x79b76d99e2n, 0xf33e5fb3c4n, 0xae2eabe2a8n, 0x1e4f43e470n];

function checksumHolds(payload: string): boolean {
  const words = [
    ...Array.from(PREFIX, (letter) => letter.charCodeAt(0) & 31),
    0,
    ...Array.from(payload, (character) => ALPHABET.indexOf(character)),
  ];
  let sum = 1n;
  for (const word of words) {
    const overflow = Number(sum >> 35n);
    sum = ((sum & 0x07ffffffffn) << 5n) ^ BigInt(word);
    for (const [bit, generator] of GENERATORS.entries())
      if ((overflow >> bit) & 1) sum ^= generator;
  }
  return sum === 1n;
}

/** Bitcoin Cash, with or without its prefix: sanctions lists leave it off. */
export const cashAddr: WalletFormat = {
  claims: (address) => /^(?:bitcoincash:)?[qp][a-z\d]{41}$/i.test(address),
  check(address) {
    if (mixesCase(address)) return invalid('A CashAddr address may not mix upper and lower case');
    const payload = address.toLowerCase().replace(`${PREFIX}:`, '');
    if (!checksumHolds(payload)) return failedChecksum('CashAddr');
    const kind = payload.startsWith('q') ? 'p2pkh' : 'p2sh';
    return { valid: true, currency: 'bch', network: 'mainnet', kind };
  },
};
