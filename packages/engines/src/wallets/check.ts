import { base58Check } from './base58check';
import { cashAddr } from './cashaddr';
import { ethereum } from './ethereum';
import { invalid, type WalletCheck } from './format';
import { monero } from './monero';
import { segwit } from './segwit';

const FORMATS = [segwit, ethereum, cashAddr, monero, base58Check];

/** Says whose address this is, or why it is nobody's. */
export function checkWallet(address: string): WalletCheck {
  const checks = FORMATS.filter((format) => format.claims(address)).map((format) =>
    format.check(address),
  );
  return (
    checks.find(({ valid }) => valid) ??
    checks[0] ??
    invalid('This is not an address of Bitcoin, Bitcoin Cash, Ethereum, Litecoin, Monero or Tron')
  );
}
