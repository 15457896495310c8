import type { HopResponse } from '../../../platform/outbound/door';
import { remark, someOf, type Mark } from './marks';
import { linesOf } from './responses';

const FIXES = {
  Server:
    'Leave the version out: server_tokens off in nginx, ServerTokens Prod in Apache, removeServerHeader in IIS.',
  'X-Powered-By': 'Stop sending the header: expose_php = Off in PHP, or remove it at the proxy.',
  'X-AspNet-Version': 'Set enableVersionHeader="false" on httpRuntime in web.config.',
  'X-AspNetMvc-Version': 'Set MvcHandler.DisableMvcResponseHeader to true.',
  'X-Generator': 'Stop sending the header, or remove it at the proxy.',
};

// Only the product and its number are quoted, since the rest of a banner may be anything.
const VERSIONED =
  /(?:\b[a-z][\w.!-]{0,30}[/ ]v?)?\b\d{1,4}(?:\.\d{1,6}){1,3}|\b[a-z][\w-]{0,30}[/ ]\d{1,2}(?![\w/])/gi;
const BANNER_LENGTH_READ = 200;

function gradeBanner(source: string, banners: string[], fix: string): Mark[] {
  const versions = banners.flatMap(
    (text) => text.slice(0, BANNER_LENGTH_READ).match(VERSIONED) ?? [],
  );
  if (versions.length === 0) return [];
  return [remark(`${source} gives away a version: ${someOf(versions)}`, fix)];
}

export function gradeBanners(page: HopResponse, generators: string[]): Mark[] {
  return [
    ...Object.entries(FIXES).flatMap(([name, fix]) =>
      gradeBanner(`The ${name} header`, linesOf(page, name), fix),
    ),
    ...gradeBanner(
      'The generator meta tag',
      generators,
      "Remove the tag from the site's template.",
    ),
  ];
}
