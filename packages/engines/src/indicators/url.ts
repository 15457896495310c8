import { normalDomain } from './domain';
import { normalIpv4, normalIpv6 } from './network';

/** Also keeps every value within what an index of PostgreSQL can hold. */
export const MAX_URL_BYTES = 2048;

const URL_PARTS =
  /^([a-z][a-z\d+.-]*):\/\/(?:[^\s/?#]*@)?(\[[^\s\]]+\]|[^\s/?#:@]+)(?::(\d{1,5}))?([/?][^\s#\p{Cc}]*)?(?:#\S*)?$/iu;
const EMAIL = /^(?:mailto:)?([\w.+%'-]{1,64})@([^@]+)$/i;
const DEFAULT_PORTS = new Map([
  ['http', '80'],
  ['https', '443'],
  ['ftp', '21'],
]);

function normalHost(host: string): string | undefined {
  if (!host.startsWith('[')) return normalDomain(host) ?? normalIpv4(host);
  const address = normalIpv6(host.slice(1, -1));
  return address?.includes(':') ? `[${address}]` : address;
}

/**
 * Lower-cases the scheme and the host, and drops credentials, a default port and the fragment.
 * The rest stays as written, which `URL` would encode anew.
 */
export function normalUrl(text: string): string | undefined {
  const [, writtenScheme, writtenHost, port, rest = ''] = URL_PARTS.exec(text) ?? [];
  if (writtenScheme === undefined || writtenHost === undefined) return undefined;
  const host = normalHost(writtenHost);
  if (host === undefined) return undefined;
  const scheme = writtenScheme.toLowerCase();
  const authority = !port || port === DEFAULT_PORTS.get(scheme) ? host : `${host}:${port}`;
  const url = `${scheme}://${authority}${rest.startsWith('/') ? '' : '/'}${rest}`;
  return Buffer.byteLength(url) > MAX_URL_BYTES ? undefined : url;
}

/** The domain or address of a URL in normal form. */
export function hostOfUrl(url: string): string {
  return URL_PARTS.exec(url)?.[2]?.replace(/^\[|\]$/g, '') ?? '';
}

export function normalEmail(text: string): string | undefined {
  const [, mailbox, writtenDomain = ''] = EMAIL.exec(text) ?? [];
  const domain = normalDomain(writtenDomain);
  return mailbox && domain && `${mailbox.toLowerCase()}@${domain}`;
}
