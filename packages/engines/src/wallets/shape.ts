const BASE58 = '[1-9A-HJ-NP-Za-km-z]';
const BECH32 = '[02-9ac-hj-np-z]';

const CASELESS = new RegExp(
  `^(?:0x[\\da-f]{40}|(?:bc|tb|bcrt|[tr]?ltc)1${BECH32}{11,87}|(?:(?:bitcoincash|bchtest|bchreg):)?[qpzr]${BECH32}{41}(?:${BECH32}{19})?)$`,
  'i',
);
const CASED = new RegExp(
  `^(?:[1-3mnDLMQTXrt]${BASE58}{25,34}|[9A]${BASE58}{33}|[45789AB]${BASE58}{94,105})$`,
);
// A digest with a character missing, or a long word, is not an address.
const NOT_ENCODED = /^(?:[\da-f]+|[\dA-F]+|.[a-z]+)$/;

/**
 * The normal form of what is shaped like a wallet address, whatever its checksum says: lists hold
 * mistyped addresses and other coins' too. Only Base58 gives meaning to letter case.
 */
export function normalWallet(text: string): string | undefined {
  if (CASELESS.test(text)) return text.toLowerCase().slice(text.indexOf(':') + 1);
  return CASED.test(text) && !NOT_ENCODED.test(text) ? text : undefined;
}
