import { sha256 } from '@noble/hashes/sha2.js';
import { createBase58check } from '@scure/base';
import {
  failedChecksum,
  invalid,
  NOT_BASE58,
  strayCharacter,
  type WalletFormat,
  type WalletIdentity,
} from './format';

const PAYLOAD_BYTES = 21;
const base58check = createBase58check(sha256);

// Litecoin shares 0x05, 0x6f and 0xc4 with Bitcoin; nothing in such an address tells them apart.
const VERSIONS = new Map<number | undefined, WalletIdentity>([
  [0x00, { currency: 'btc', network: 'mainnet', kind: 'p2pkh' }],
  [0x05, { currency: 'btc', network: 'mainnet', kind: 'p2sh' }],
  [0x6f, { currency: 'btc', network: 'testnet', kind: 'p2pkh' }],
  [0xc4, { currency: 'btc', network: 'testnet', kind: 'p2sh' }],
  [0x30, { currency: 'ltc', network: 'mainnet', kind: 'p2pkh' }],
  [0x32, { currency: 'ltc', network: 'mainnet', kind: 'p2sh' }],
  [0x3a, { currency: 'ltc', network: 'testnet', kind: 'p2sh' }],
  [0x41, { currency: 'trx', network: 'mainnet', kind: 'account' }],
]);

function payloadOf(address: string): Uint8Array | undefined {
  try {
    return base58check.decode(address);
  } catch {
    return undefined;
  }
}

export const base58Check: WalletFormat = {
  claims: (address) => /^[a-z\d]{25,36}$/i.test(address),
  check(address) {
    const stray = strayCharacter(address, 0, NOT_BASE58, 'Base58');
    if (stray) return stray;
    const payload = payloadOf(address);
    if (!payload) return failedChecksum('Base58Check');
    const identity = VERSIONS.get(payload[0]);
    if (!identity || payload.length !== PAYLOAD_BYTES) {
      return invalid('The checksum holds, but this is not a Bitcoin, Litecoin or Tron address');
    }
    return { valid: true, ...identity };
  },
};
