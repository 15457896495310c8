import { sha256 } from '@noble/hashes/sha2.js';
import { createBase58check } from '@scure/base';
import {
  decoded,
  failedChecksum,
  invalid,
  NOT_BASE58,
  strayCharacter,
  type WalletFormat,
  type WalletIdentity,
} from './format';

export const PAYLOAD_BYTES = 21;
const base58check = createBase58check(sha256);

// Other coins share Bitcoin's four versions; nothing in such an address tells them apart.
const VERSIONS = new Map<number | undefined, WalletIdentity>([
  [0x00, { currency: 'btc', network: 'mainnet', kind: 'p2pkh' }],
  [0x05, { currency: 'btc', network: 'mainnet', kind: 'p2sh' }],
  [0x6f, { currency: 'btc', network: 'testnet', kind: 'p2pkh' }],
  [0xc4, { currency: 'btc', network: 'testnet', kind: 'p2sh' }],
  [0x30, { currency: 'ltc', network: 'mainnet', kind: 'p2pkh' }],
  [0x32, { currency: 'ltc', network: 'mainnet', kind: 'p2sh' }],
  [0x3a, { currency: 'ltc', network: 'testnet', kind: 'p2sh' }],
  [0x1e, { currency: 'doge', network: 'mainnet', kind: 'p2pkh' }],
  [0x16, { currency: 'doge', network: 'mainnet', kind: 'p2sh' }],
  [0x71, { currency: 'doge', network: 'testnet', kind: 'p2pkh' }],
  [0x41, { currency: 'trx', network: 'mainnet', kind: 'account' }],
]);

function payloadOf(address: string): Uint8Array | undefined {
  try {
    return base58check.decode(address);
  } catch {
    return undefined;
  }
}

/** On Bitcoin's main network, as Bitcoin Cash wrote its addresses too at first. */
export function legacyAddressOf(kind: string, payload: Uint8Array): string {
  return base58check.encode(payload.with(0, kind.startsWith('p2sh') ? 0x05 : 0x00));
}

export const base58Check: WalletFormat = {
  claims: (address) => address.length >= 25 && address.length <= 36 && !/[^A-Za-z\d]/.test(address),
  check(address) {
    const payload = payloadOf(address);
    if (!payload)
      return strayCharacter(address, 0, NOT_BASE58, 'Base58') ?? failedChecksum('Base58Check');
    const identity = VERSIONS.get(payload[0]);
    if (!identity || payload.length !== PAYLOAD_BYTES) {
      return invalid(
        'The checksum holds, but this is not a Bitcoin, Dogecoin, Litecoin or Tron address',
      );
    }
    return decoded(identity, address, payload);
  },
};
