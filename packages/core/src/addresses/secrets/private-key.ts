import { sha256 } from '@noble/hashes/sha2.js';
import { createBase58check } from '@scure/base';

const BASE58 = '[1-9A-HJ-NP-Za-km-z]';
const HEX_KEY = String.raw`(?:0x)?[\da-f]{64}`;

// Of Bitcoin, Litecoin, Dogecoin and their test networks; `6P` is BIP 38's, under a password.
const WIF = `(?:[5-79]${BASE58}{50}|[KLQTc]${BASE58}{51}|6P${BASE58}{56})`;
const WIF_WITHIN = new RegExp(String.raw`(?<![A-Za-z\d])${WIF}(?![A-Za-z\d])`, 'g');
const MISTYPED_WIF = /^\W{0,3}(?:5[HJK]|9[1-3]|[KLQTc])(?=\w*[a-z])(?=\w*[A-Z])\w{48,52}\W{0,3}$/;
const EXTENDED_KEY = new RegExp(`(?:[xyzYZtuvUV]prv|[LM]tpv|ttpv|dgpv|tgpv)${BASE58}{40}`);
const ONLY_HEX_KEY = new RegExp(String.raw`^\W{0,3}${HEX_KEY}\W{0,3}$`, 'i');
// Notes are full of hashes and victims' ids, so there only its label gives a key away.
const LABELLED_HEX_KEY = new RegExp(
  String.raw`(?:priv(?:ate)?|secret|spend|view)[ _-]?key(?: is)?\W{1,8}${HEX_KEY}\b`,
  'i',
);

const base58check = createBase58check(sha256);

function checksumHolds(key: string): boolean {
  try {
    return base58check.decode(key).length > 0;
  } catch {
    return false;
  }
}

/** As Ethereum, Tron and Monero write theirs. Nothing tells one from a hash. */
export function isHexKey(text: string): boolean {
  return ONLY_HEX_KEY.test(text.trim());
}

/** A key with a typo is soon mended, so one that stands alone needs no checksum to count. */
export function holdsPrivateKey(text: string): boolean {
  return (
    MISTYPED_WIF.test(text.trim()) ||
    EXTENDED_KEY.test(text) ||
    LABELLED_HEX_KEY.test(text) ||
    (text.match(WIF_WITHIN) ?? []).some(checksumHolds)
  );
}
