import { keccak_256 } from '@noble/hashes/sha3.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import {
  decoded,
  failedChecksum,
  invalid,
  mixesCase,
  strayCharacter,
  type WalletFormat,
} from './format';

const ADDRESS_DIGITS = 40;

function withChecksumCase(digits: string): string {
  const lower = digits.toLowerCase();
  const hash = bytesToHex(keccak_256(utf8ToBytes(lower)));
  return lower.replace(/[a-f]/g, (letter, index: number) =>
    hash.charAt(index) >= '8' ? letter.toUpperCase() : letter,
  );
}

/** EIP-55 keeps its checksum in the letter case, so an address in one case has none to fail. */
export const ethereum: WalletFormat = {
  claims: (address) => /^0x/i.test(address),
  check(address) {
    const digits = address.slice(2);
    const stray = strayCharacter(address, 2, /[^\da-f]/iu, 'hexadecimal');
    if (stray) return stray;
    if (digits.length !== ADDRESS_DIGITS) {
      return invalid(
        `An Ethereum address has ${ADDRESS_DIGITS} digits after 0x, and this has ${digits.length}`,
      );
    }
    if (mixesCase(digits) && digits !== withChecksumCase(digits)) return failedChecksum('EIP-55');
    return decoded({ currency: 'eth', network: 'mainnet', kind: 'account' }, address.toLowerCase());
  },
};
