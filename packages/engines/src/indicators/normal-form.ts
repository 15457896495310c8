import type { IndicatorType } from '@parapet/core';
import { normalWallet } from '../wallets/shape';
import { normalDomain } from './domain';
import { normalAddress, normalNetwork } from './network';
import { normalEmail, normalUrl } from './url';

/** No two types share a normal form, but for MD5 and JA3, which are the same kind of digest. */
export interface TypedValue {
  type: IndicatorType;
  value: string;
}

const HEX = /^[\da-f]+$/i;
const DIGEST_TYPES = new Map<number, IndicatorType>([
  [32, 'md5'],
  [40, 'sha1'],
  [64, 'sha256'],
]);
const JA4 = /^[tqd][\ds][\d][di]\d{4}[a-z\d]{2}_[\da-f]{12}_[\da-f]{12}$/i;
const WITH_PORT = /^(?:\[([^\]]+)\](?::\d{1,5})?|([^:]+):\d{1,5})$/;
const SCHEMELESS_URL = /^[^/]+\/(?!\d{1,3}$)/;

const REFANGS: readonly [RegExp, string][] = [
  [/ ?(?:[[({] ?(?:\.|dot) ?[\])}]) ?|\\\./gi, '.'],
  [/ ?[[({](?:@|at)[\])}] ?/gi, '@'],
  [/\[(:\/\/|:|\/)\]/g, '$1'],
  [/^h(?:xx|\*\*|\[tt\])p(s?):/i, 'http$1:'],
  [/^fxp(s?):/i, 'ftp$1:'],
];
const MAY_BE_DEFANGED = /[[({\\]|^(?:hxx|h\*|fxp)/i;

/** Undoes defanging, and changes no scheme but `hxxp` and `fxp`. */
export function refang(text: string): string {
  if (!MAY_BE_DEFANGED.test(text)) return text;
  return REFANGS.reduce((value, [defanged, plain]) => value.replace(defanged, plain), text);
}

function typed(type: IndicatorType, value: string | undefined): TypedValue | undefined {
  return value === undefined ? undefined : { type, value };
}

function address(value: string | undefined): TypedValue | undefined {
  if (value?.includes('/')) return typed('cidr', value);
  return typed(value?.includes(':') ? 'ipv6' : 'ipv4', value);
}

function host(text: string): TypedValue | undefined {
  // A domain covers its subdomains already, so `*.example.com` says no more than `example.com`.
  return address(normalAddress(text)) ?? typed('domain', normalDomain(text.replace(/^\*?\./, '')));
}

/** A digest, a TLS fingerprint or a wallet address. */
export function normalIdentifier(text: string): TypedValue | undefined {
  const digest = DIGEST_TYPES.get(text.length);
  if (digest && HEX.test(text)) return typed(digest, text.toLowerCase());
  return JA4.test(text) ? typed('ja4', text.toLowerCase()) : typed('wallet', normalWallet(text));
}

/** The one reading of a single value, for lists, look-ups and forms alike. */
export function normalIndicator(written: string): TypedValue | undefined {
  const text = refang(written.trim());
  if (text.includes('/')) {
    if (text.includes('://')) return typed('url', normalUrl(text));
    if (SCHEMELESS_URL.test(text)) return schemelessUrl(text);
    return address(normalNetwork(text));
  }
  if (text.includes('@')) return typed('email', normalEmail(text));
  const [, bracketed, named] = WITH_PORT.exec(text) ?? [];
  return host(bracketed ?? named ?? text) ?? normalIdentifier(text);
}

function schemelessUrl(text: string): TypedValue | undefined {
  const [network = '', mask = ''] = text.split('/');
  if (normalAddress(network) && normalAddress(mask)) return undefined;
  return typed('url', normalUrl(`http://${text}`));
}
