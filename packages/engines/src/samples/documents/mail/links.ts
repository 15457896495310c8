import { parse } from 'tldts';
import type { Link } from '../web-page';

// Endings of file and product names that are also top-level domains.
const NOT_A_SITE = /\.(?:md|zip|mov|py|sh|rs|pl|ps|so|ai|java)$|^(?:asp|ado|vb)\.net$/i;

/** The name that somebody registered, or the address. */
export function siteOf(host: string): string {
  return parse(host, { allowPrivateDomains: true }).domain ?? host.toLowerCase();
}

const urlOf = (text: string): URL | undefined => (URL.canParse(text) ? new URL(text) : undefined);

/** Mail filters rewrite every link so as to check it on a click. */
function unwrapped(url: URL): URL {
  const { hostname, pathname, searchParams, href } = url;
  let inner: string | null | undefined;
  if (hostname.endsWith('.safelinks.protection.outlook.com')) inner = searchParams.get('url');
  if (hostname === 'www.google.com' && pathname === '/url') inner = searchParams.get('q');
  if (hostname === 'urldefense.com') inner = /\/v3\/__(.+?)__;/.exec(href)?.[1];
  if (hostname === 'urldefense.proofpoint.com')
    inner = searchParams
      .get('u')
      ?.replaceAll('_', '/')
      .replace(/-([\dA-F]{2})/g, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
  const target = urlOf(inner ?? '');
  return target ? unwrapped(target) : url;
}

/** The site that a link's text names, if the text is an address and not words. */
function shownSite(text: string): string | undefined {
  const isExplicit = /^(?:https?:\/\/|www\.)/i.test(text);
  if (!isExplicit && (/[\s@]/.test(text) || NOT_A_SITE.test(text))) return undefined;
  const [address = ''] = text.split(' ', 1);
  const url = urlOf(/^https?:/i.test(address) ? address : `http://${address}`);
  if (!url) return undefined;
  const host = unwrapped(url).hostname.replace(/[.,;)…]{1,9}$/, '');
  const { domain, isIcann } = parse(host);
  return isExplicit || (domain && (isIcann || host.endsWith('.example')))
    ? siteOf(host)
    : undefined;
}

export interface MailLink extends Link {
  site: string;
  /** The site that its text names, when that is not where it goes. */
  pretends: string | undefined;
  /** It goes to a bare address, or puts a name before an @. No click counter does. */
  isDisguised: boolean;
}

export function webLinksOf(links: Link[]): MailLink[] {
  const distinct = new Map(links.map((link) => [`${link.target} ${link.text}`, link]));
  return [...distinct.values()].flatMap((link) => {
    const written = urlOf(link.target.slice(0, 8000));
    if (!written || !/^(?:https?|ftp|file):$/.test(written.protocol)) return [];
    const url = unwrapped(written);
    const text = link.text
      .replace(/\p{Cf}/gu, '')
      .replace(/\s+/g, ' ')
      .trim();
    const [site, shown] = [siteOf(url.hostname), shownSite(text.slice(0, 2000))];
    const isDisguised = url.username !== '' || parse(url.hostname).isIp === true;
    return [
      { text, target: url.href, site, pretends: shown === site ? undefined : shown, isDisguised },
    ];
  });
}
