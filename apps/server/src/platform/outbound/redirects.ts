import { OutboundFailure } from './failure';

export interface Hop {
  url: URL;
  method: string;
  /** Names in lower case. */
  headers: Record<string, string>;
  body?: string | Buffer;
}

const REDIRECT_STATUSES = [301, 302, 303, 307, 308];

// Any other header may be someone's API key, so it stays with the origin that it was meant for.
const HEADERS_FOR_ANY_ORIGIN = ['accept', 'accept-language', 'user-agent'];

function keeping(headers: Hop['headers'], keep: (name: string) => boolean): Hop['headers'] {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => keep(name)));
}

export function isWebUrl({ protocol }: URL): boolean {
  return protocol === 'http:' || protocol === 'https:';
}

/** The request that a response asks for next, or null when the response is final. */
export function nextHop(hop: Hop, status: number, location: string | undefined): Hop | null {
  if (!REDIRECT_STATUSES.includes(status) || !location) return null;
  // Node reads headers as Latin-1, but a browser reads this one as UTF-8.
  const target = Buffer.from(location, 'latin1').toString();
  const url = URL.canParse(target, hop.url.href) ? new URL(target, hop.url) : null;
  if (!url || !isWebUrl(url)) {
    throw new OutboundFailure(
      'redirect',
      'The server redirects to something that is not a web address',
    );
  }

  const next = { ...hop, url };
  if ((status === 303 && hop.method !== 'HEAD') || (status < 303 && hop.method === 'POST')) {
    next.method = 'GET';
    next.body = undefined;
    next.headers = keeping(next.headers, (name) => !name.startsWith('content-'));
  }
  if (url.origin === hop.url.origin) return next;
  if (next.body !== undefined) {
    throw new OutboundFailure(
      'redirect',
      'The server redirects to another origin, where the body of the request is not sent',
    );
  }
  return {
    ...next,
    headers: keeping(next.headers, (name) => HEADERS_FOR_ANY_ORIGIN.includes(name)),
  };
}
