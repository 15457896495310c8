import { normalIdentifier, refang } from '../indicators/normal-form';
import { legacyAddressOf } from './base58check';
import { cashAddrOf } from './cashaddr';
import { decodeWallet } from './check';
import { invalid, type DecodedWallet } from './format';
import { readPaymentUri } from './payment-uri';

const BARE = /^[A-Za-z\d]*$/;
const WRAPPING = /^[\s"'`<“‘]{1,8}|[\s"'`>”’.,;]{1,8}$/g;
const LEGACY_HASH_BYTES = 20;

/** An address as someone typed or pasted it, perhaps as a payment URI. */
export interface GivenAddress {
  address: string;
  check: DecodedWallet;
  network: string | null;
  requestedAmount: string | null;
}

/** Bitcoin's Base58 addresses that are also another coin's, which only a URI can say. */
function isSharedWith(currency: string, check: DecodedWallet): boolean {
  if (!check.valid || check.currency !== 'btc' || !check.hash) return false;
  const isTest = check.network === 'testnet';
  if (currency === 'ltc') return isTest || check.kind === 'p2sh';
  return currency === 'bch' || (currency === 'doge' && isTest && check.kind === 'p2sh');
}

function asCoin(currency: string, check: DecodedWallet): DecodedWallet {
  if (!check.valid || check.currency === currency) return check;
  if (isSharedWith(currency, check)) return { ...check, currency };
  const [asked, held] = [currency.toUpperCase(), check.currency.toUpperCase()];
  return invalid(`The URI asks for ${asked}, but its address is one of ${held}`);
}

export function readAddress(input: string): GivenAddress {
  const isBare = BARE.test(input);
  const text = isBare ? input : refang(input.replace(/\p{Cf}/gu, '').trim()).replace(WRAPPING, '');
  const request = isBare ? undefined : readPaymentUri(text);
  const address = request?.address ?? text;
  const check = request ? asCoin(request.currency, decodeWallet(address)) : decodeWallet(address);
  const network = check.valid ? (request?.network ?? check.network) : null;
  return { address, check, network, requestedAmount: request?.amount ?? null };
}

function normalFormOf(address: string): string {
  return normalIdentifier(address)?.value ?? address;
}

/** Its normal form first. Bitcoin Cash spells an address in two ways, and a list may hold either. */
export function spellingsOf({ address, check }: GivenAddress): string[] {
  const normal = normalFormOf(address);
  if (!check.valid || check.network !== 'mainnet' || check.hash?.length !== LEGACY_HASH_BYTES)
    return [normal];
  const { currency, kind, hash } = check;
  if (currency !== 'btc' && currency !== 'bch') return [normal];
  return [normal, /^[13]/.test(address) ? cashAddrOf(kind, hash) : legacyAddressOf(kind, hash)];
}

/** The one form in which to store or compare an address, however it was given. */
export function walletKey(input: string): string {
  return normalFormOf(readAddress(input).address);
}

/** The values under which a list may hold an address. The first is its `walletKey`. */
export function listingKeys(input: string): string[] {
  return spellingsOf(readAddress(input));
}
