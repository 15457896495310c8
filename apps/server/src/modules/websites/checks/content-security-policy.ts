/** Each directive with its sources, in lower case. */
export type Policy = ReadonlyMap<string, readonly string[]>;

export type PolicyResult =
  | 'missing'
  | 'unsafe-scripts'
  | 'insecure-scripts'
  | 'unsafe-eval'
  | 'insecure-images'
  | 'unsafe-styles'
  | 'strict'
  | 'strict-by-default';

/** Two policies may come as two headers or as one with a comma; both are in force either way. */
export function parsePolicies(headerValues: readonly string[]): Policy[] {
  return headerValues
    .flatMap((value) => value.toLowerCase().split(','))
    .map((policy) => {
      const directives = policy.split(';').map((directive) => directive.trim().split(/\s+/));
      // Browsers obey the first of a repeated directive.
      const named = directives.filter(([name]) => name).reverse();
      return new Map(named.map(([name = '', ...sources]) => [name, sources]));
    })
    .filter((policy) => policy.size > 0);
}

const ANYTHING = ['*', "'unsafe-inline'"];
const BROAD = ['*', 'http:', 'https:', 'ftp:', 'http://*', 'https://*'];

function sourcesFor(policy: Policy, directive: string): readonly string[] {
  const sources = policy.get(directive) ?? policy.get('default-src') ?? ANYTHING;
  if (!sources.some((source) => /^'(nonce|sha256|sha384|sha512)-/.test(source))) return sources;
  const withoutInline = sources.filter((source) => source !== "'unsafe-inline'");
  return sources.includes("'strict-dynamic'")
    ? withoutInline.filter((source) => source.startsWith("'"))
    : withoutInline;
}

const isBroad = (source: string): boolean => BROAD.includes(source);
const isUnsafe = (source: string): boolean =>
  isBroad(source) || source === "'unsafe-inline'" || source === 'data:';
const isPlain = (source: string): boolean => /^(http|ftp):/.test(source);

/** The worst thing that all the policies together still let through. */
export function judgePolicies(policies: readonly Policy[], https: boolean): PolicyResult {
  if (policies.length === 0) return 'missing';
  const allow = (test: (source: string) => boolean, ...directives: string[]): boolean =>
    directives.some((name) => policies.every((policy) => sourcesFor(policy, name).some(test)));

  if (allow(isUnsafe, 'script-src') || allow(isBroad, 'object-src')) return 'unsafe-scripts';
  if (https && allow(isPlain, 'script-src', 'style-src', 'object-src', 'frame-src')) {
    return 'insecure-scripts';
  }
  if (allow((source) => source === "'unsafe-eval'", 'script-src')) return 'unsafe-eval';
  if (https && allow(isPlain, 'img-src', 'media-src')) return 'insecure-images';
  if (allow(isUnsafe, 'style-src')) return 'unsafe-styles';
  const denies = policies.some((policy) => policy.get('default-src')?.join() === "'none'");
  return denies ? 'strict-by-default' : 'strict';
}
