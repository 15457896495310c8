import type { IndicatorType } from '@parapet/core';
import { normalIndicator, type TypedValue } from './normal-form';

/** What a source says a value is. Sources mix up hosts, addresses and URLs, so those are one. */
export type Declared = 'network' | 'email' | 'digest' | 'ja3' | 'ja4' | 'wallet';

const TYPES: Record<Declared, readonly IndicatorType[]> = {
  network: ['ipv4', 'ipv6', 'cidr', 'domain', 'url'],
  email: ['email'],
  digest: ['md5', 'sha1', 'sha256'],
  ja3: ['md5'],
  ja4: ['ja4'],
  wallet: ['wallet'],
};
const NAMED_MAILBOX = /<([^<>]+)>$/;

/** Nothing when the value is not what it is said to be. */
export function normalDeclared(declared: Declared, written: string): TypedValue | undefined {
  const mailbox = declared === 'email' ? NAMED_MAILBOX.exec(written)?.[1] : undefined;
  const found = normalIndicator(mailbox ?? written);
  if (!found || !TYPES[declared].includes(found.type)) return undefined;
  return declared === 'ja3' ? { ...found, type: 'ja3' } : found;
}
