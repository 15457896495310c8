import { normalIdentifier, type TypedValue } from '../../indicators/normal-form';
import { readAddress } from '../../wallets/given-address';

const ANY_COIN = /^[a-z\d]{20,128}$/i;

/** What a list says is a wallet is kept, though it be mistyped or of a coin that is not known here. */
export function listedWallet(written: string): TypedValue | undefined {
  const { address } = readAddress(written);
  const known = normalIdentifier(address);
  return known ?? (ANY_COIN.test(address) ? { type: 'wallet', value: address } : undefined);
}
