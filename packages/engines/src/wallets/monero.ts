import { keccak_256 } from '@noble/hashes/sha3.js';
import { base58xmr } from '@scure/base';
import {
  decoded,
  failedChecksum,
  invalid,
  NOT_BASE58,
  strayCharacter,
  type WalletFormat,
  type WalletIdentity,
} from './format';

const CHECKSUM_BYTES = 4;
const PLAIN_LENGTH = 95;
const INTEGRATED_LENGTH = 106;

const PREFIXES = new Map<number | undefined, Omit<WalletIdentity, 'currency'>>([
  [18, { network: 'mainnet', kind: 'standard' }],
  [19, { network: 'mainnet', kind: 'integrated' }],
  [42, { network: 'mainnet', kind: 'subaddress' }],
  [53, { network: 'testnet', kind: 'standard' }],
  [54, { network: 'testnet', kind: 'integrated' }],
  [63, { network: 'testnet', kind: 'subaddress' }],
  [24, { network: 'stagenet', kind: 'standard' }],
  [25, { network: 'stagenet', kind: 'integrated' }],
  [36, { network: 'stagenet', kind: 'subaddress' }],
]);

function payloadOf(address: string): Uint8Array | undefined {
  try {
    const bytes = base58xmr.decode(address);
    const payload = bytes.subarray(0, -CHECKSUM_BYTES);
    const hash = keccak_256(payload);
    const holds = bytes.subarray(-CHECKSUM_BYTES).every((byte, index) => byte === hash[index]);
    return holds ? payload : undefined;
  } catch {
    return undefined;
  }
}

export const monero: WalletFormat = {
  claims: (address) => /^[45789AB][A-Za-z\d]{90,110}$/.test(address),
  check(address) {
    const stray = strayCharacter(address, 0, NOT_BASE58, 'Base58');
    if (stray) return stray;
    const payload = payloadOf(address);
    if (!payload) return failedChecksum('Monero');
    const identity = PREFIXES.get(payload[0]);
    const length = identity?.kind === 'integrated' ? INTEGRATED_LENGTH : PLAIN_LENGTH;
    if (!identity || address.length !== length) {
      return invalid('The checksum holds, but this is not a Monero address');
    }
    return decoded({ currency: 'xmr', ...identity }, address);
  },
};
