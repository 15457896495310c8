import { normalIdentifier, refang } from '../indicators/normal-form';
import { legacyAddressOf, PAYLOAD_BYTES } from './base58check';
import { cashAddrOf } from './cashaddr';
import { decodeWallet } from './check';
import { invalid, type DecodedWallet } from './format';
import { readPaymentUri, type PaymentRequest } from './payment-uri';

const WRAPPING = /^[\s"'`<“‘]{1,8}|[\s"'`>”’.,;]{1,8}$/g;

/** An address as someone typed or pasted it, perhaps as a payment URI. */
export interface GivenAddress {
  address: string;
  check: DecodedWallet;
  network: string | null;
  requestedAmount: string | null;
}

/** Bitcoin's Base58 addresses that are also another coin's, which only a URI can say. */
function isSharedWith(currency: string, check: DecodedWallet): boolean {
  if (!check.valid || check.currency !== 'btc' || !check.payload) return false;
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

function given(address: string, check: DecodedWallet, request?: PaymentRequest): GivenAddress {
  const network = check.valid ? (request?.network ?? check.network) : null;
  return { address, check, network, requestedAmount: request?.amount ?? null };
}

export function readAddress(input: string): GivenAddress {
  const asItIs = decodeWallet(input);
  if (asItIs.valid) return given(input, asItIs);
  const text = refang(input.replace(/\p{Cf}/gu, '').trim()).replace(WRAPPING, '');
  const request = readPaymentUri(text);
  if (!request) return given(text, text === input ? asItIs : decodeWallet(text));
  return given(request.address, asCoin(request.currency, decodeWallet(request.address)), request);
}

const isCashAddr = (normal: string): boolean => 'qpzr'.includes(normal.charAt(0));

export function normalFormOf({ address, check }: GivenAddress): string {
  return check.valid ? check.normal : (normalIdentifier(address)?.value ?? address);
}

/** Bitcoin Cash spells an address as CashAddr or as Bitcoin does, and a list may hold either. */
function otherSpellingOf(check: DecodedWallet): string | undefined {
  if (!check.valid || check.network !== 'mainnet' || check.payload?.length !== PAYLOAD_BYTES)
    return undefined;
  const { currency, kind, normal, payload } = check;
  if (currency !== 'btc' && currency !== 'bch') return undefined;
  return (isCashAddr(normal) ? legacyAddressOf : cashAddrOf)(kind, payload);
}

/** Of a value in normal form that is CashAddr. */
export function legacySpellingOf(normal: string): string | undefined {
  return isCashAddr(normal) ? otherSpellingOf(decodeWallet(normal)) : undefined;
}

/** The one form in which to store or compare an address, however it was given. */
export function walletKey(input: string): string {
  return normalFormOf(readAddress(input));
}

/** The values under which a list may hold an address. The first is its `walletKey`. */
export function listingKeys(input: string): string[] {
  const address = readAddress(input);
  return [normalFormOf(address), otherSpellingOf(address.check) ?? []].flat();
}
