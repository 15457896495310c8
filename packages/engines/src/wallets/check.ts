import { base58Check } from './base58check';
import { cashAddr } from './cashaddr';
import { ethereum } from './ethereum';
import { invalid, type DecodedWallet, type Refusal, type WalletCheck } from './format';
import { monero } from './monero';
import { segwit } from './segwit';

const FORMATS = [segwit, ethereum, cashAddr, monero, base58Check];
const UNKNOWN = invalid(
  'This is not an address of Bitcoin, Bitcoin Cash, Dogecoin, Ethereum, Litecoin, Monero or Tron',
);

export function decodeWallet(address: string): DecodedWallet {
  let refusal: Refusal | undefined;
  for (const format of FORMATS) {
    if (!format.claims(address)) continue;
    const decoded = format.check(address);
    if (decoded.valid) return decoded;
    refusal ??= decoded;
  }
  return refusal ?? UNKNOWN;
}

/** Says whose address this is, or why it is nobody's. */
export function checkWallet(address: string): WalletCheck {
  const check = decodeWallet(address);
  if (!check.valid) return check;
  const { currency, network, kind } = check;
  return { valid: true, currency, network, kind };
}
