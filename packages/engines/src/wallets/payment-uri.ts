import { COIN_DECIMALS, coinText } from '@parapet/core';

const SCHEMES: Readonly<Record<string, string>> = {
  bitcoin: 'btc',
  bitcoincash: 'bch',
  bchtest: 'bch',
  bchreg: 'bch',
  dogecoin: 'doge',
  ethereum: 'eth',
  litecoin: 'ltc',
  monero: 'xmr',
  tron: 'trx',
};
export const URI_SCHEME = Object.keys(SCHEMES).join('|');

const URI = new RegExp(String.raw`^(${URI_SCHEME}):(?://)?([^?#]*)(?:\?([^#]*))?`, 'i');
const ETHEREUM_TARGET = /^(?:pay-)?([^@/]*)(?:@(\d{1,20}))?(?:\/(\w*))?/;
const ETHEREUM_TEST_CHAINS = ['5', '17000', '560048', '11155111'];
const NUMBER = /^(?=\.?\d)(\d{0,40})(?:\.(\d{0,40}))?(?:e(\d{1,2}))?$/i;

export interface PaymentRequest {
  address: string;
  currency: string;
  /** Where the URI names one that the address does not show. */
  network?: string;
  /** In coins. */
  amount: string | null;
}

/** Null unless it is a whole number of the coin's smallest unit. */
function amountOf(written: string | null, currency: string, isInUnits = false): string | null {
  const [, whole, fraction = '', exponent = '0'] = NUMBER.exec(written ?? '') ?? [];
  if (whole === undefined) return null;
  const decimals = COIN_DECIMALS[currency] ?? 0;
  const scaled = BigInt(whole + fraction) * 10n ** BigInt(+exponent + (isInUnits ? 0 : decimals));
  const divisor = 10n ** BigInt(fraction.length);
  return scaled % divisor === 0n ? coinText(scaled / divisor, decimals) : null;
}

/** EIP-681. In a token's transfer the target is the token, and who is paid is a parameter. */
function ethereumRequest(path: string, query: URLSearchParams): PaymentRequest {
  const [, target = '', chain = '1', call] = ETHEREUM_TARGET.exec(path) ?? [];
  const payee = call === 'transfer' ? query.get('address') : null;
  const otherNetwork = ETHEREUM_TEST_CHAINS.includes(chain) ? 'testnet' : `chain-${chain}`;
  return {
    address: payee ?? target,
    currency: 'eth',
    network: chain === '1' ? undefined : otherNetwork,
    amount: payee ? null : amountOf(query.get('value'), 'eth', true),
  };
}

/** BIP 21, and what other coins made of it. */
export function readPaymentUri(text: string): PaymentRequest | undefined {
  const [, scheme = '', path = '', parameters = ''] = URI.exec(text) ?? [];
  const currency = SCHEMES[scheme.toLowerCase()];
  if (!currency) return undefined;
  // A QR code has it all in capitals, and a web page has its ampersands escaped.
  const query = new URLSearchParams(
    parameters.replaceAll('&amp;', '&').replace(/(?<=^|&)\w+=/g, (name) => name.toLowerCase()),
  );
  if (currency === 'eth') return ethereumRequest(path, query);
  const target = path.replace(/\/$/, '').trim();
  const isCashAddr = currency === 'bch' && /^[qpzr]/i.test(target);
  return {
    address: isCashAddr ? `${scheme}:${target}` : target,
    currency,
    amount: amountOf(query.get('amount') ?? query.get('tx_amount'), currency),
  };
}
