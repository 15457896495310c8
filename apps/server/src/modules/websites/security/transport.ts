import type { HopResponse, OutboundResponse } from '../../../platform/outbound/door';
import { gain, loss, type Mark } from './marks';
import { isHttps, linesOf, valuesOf, type Ask } from './responses';

const SIX_MONTHS_IN_SECONDS = 15_552_000;
const REDIRECT_FIX =
  'Serve the site over HTTPS, and redirect HTTP straight to HTTPS on the same host.';

export function gradeHsts(page: HopResponse): Mark {
  const fix = 'Over HTTPS, send Strict-Transport-Security: max-age=31536000.';
  const values = valuesOf(page, 'Strict-Transport-Security');
  if (values.length === 0 || !isHttps(page.url)) {
    return loss(20, 'Strict-Transport-Security is not in force', fix);
  }
  const maxAge = /(?:^|;)\s*max-age="?(\d+)/.exec(values.join())?.[1];
  if (values.length > 1 || !maxAge) {
    return loss(20, 'Strict-Transport-Security is repeated or has no max-age', fix);
  }
  return Number(maxAge) < SIX_MONTHS_IN_SECONDS
    ? loss(10, 'Strict-Transport-Security lasts less than six months', fix)
    : gain(0);
}

const routeOf = (response: OutboundResponse): URL[] =>
  [...response.redirects, response].map(({ url }) => url);

/** Where a visitor who types the bare name is led. Empty when nothing answers plain HTTP. */
async function routeFromPlain({ hostname }: URL, ask: Ask): Promise<URL[]> {
  // The site's own path and query may hold a secret, so they never travel in the clear.
  const start = new URL(`http://${hostname}/`);
  const answer = await ask({ url: start.href, follow: false });
  if (!answer) return [];
  const [location] = linesOf(answer, 'Location');
  const redirects = answer.status >= 300 && answer.status < 400;
  if (!redirects || !location || !URL.canParse(location, start.href)) return [start];
  const next = new URL(location, start);
  if (next.protocol !== 'http:') return [start, next];
  const end = await ask({ url: next.href, follow: true });
  return [start, ...(end ? routeOf(end) : [next])];
}

function gradeRoute(route: URL[]): Mark {
  const [first, second] = route;
  if (!first) return gain(0);
  if (!second) return loss(20, 'Plain HTTP is not redirected to HTTPS', REDIRECT_FIX);
  if (!isHttps(route.at(-1) ?? second)) {
    return loss(20, 'The redirects from plain HTTP do not end on HTTPS', REDIRECT_FIX);
  }
  if (!isHttps(second)) return loss(10, 'The first redirect stays on plain HTTP', REDIRECT_FIX);
  return first.hostname === second.hostname
    ? gain(0)
    : loss(5, 'The redirect to HTTPS goes to another host', REDIRECT_FIX);
}

export async function gradeRedirection(page: OutboundResponse, ask: Ask): Promise<Mark> {
  if (!isHttps(page.url)) return loss(20, 'The site is served over plain HTTP', REDIRECT_FIX);
  const { url: start } = page.redirects[0] ?? page;
  if (!isHttps(start)) return gradeRoute(routeOf(page));
  // Port 80 belongs with port 443. Beside any other port it may be another service.
  return start.port === '' ? gradeRoute(await routeFromPlain(start, ask)) : gain(0);
}
