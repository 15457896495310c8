export const MONITOR_TYPES = ['http', 'tcp', 'dns', 'push'] as const;
export type MonitorType = (typeof MONITOR_TYPES)[number];

const FORMS = {
  http: {
    syntax: /^https?:\/\/[^\s/]\S*$/i,
    problem: 'URL must be an http or https address, such as https://example.com',
  },
  tcp: {
    syntax: /^tcp:\/\/[^\s/?#]+:[1-9]\d*\/?$/i,
    problem: 'URL must name a host and a port, such as tcp://db.example.com:5432',
  },
  dns: {
    syntax: /^dns:\/\/[^\s/?#:]+\/?$/i,
    problem: 'URL must give the name to look up, such as dns://example.com',
  },
};

/** Read as a web address, whatever its scheme, so that an international name is converted once. */
function asWebAddress(url: string): URL | null {
  const spelled = url.replace(/^(?:tcp|dns):/i, 'http:');
  return URL.canParse(spelled) ? new URL(spelled) : null;
}

/** Why a monitor of this type cannot have this URL, or null. */
export function targetProblem(type: MonitorType, url: string): string | null {
  if (type === 'push')
    return url ? 'A push monitor has no URL: it is called, and calls nothing' : null;
  if (!url) return 'URL is required';
  const { syntax, problem } = FORMS[type];
  const address = syntax.test(url) ? asWebAddress(url) : null;
  if (!address) return problem;
  return address.username || address.password
    ? 'URL must not hold a user name or password: use basic authentication'
    : null;
}

/** The type that a URL's scheme suggests. */
export function monitorTypeOf(url: string): MonitorType {
  return MONITOR_TYPES.find((type) => url.toLowerCase().startsWith(`${type}://`)) ?? 'http';
}

/** In ASCII, and an IPv6 address without its brackets. Null for a push monitor. */
export function targetOf(url: string): { host: string; port: number } | null {
  const address = asWebAddress(url);
  if (!address) return null;
  const port = Number(address.port || (address.protocol === 'https:' ? 443 : 80));
  return { host: address.hostname.replace(/^\[|\]$/g, ''), port };
}

/** One spelling for all that mean the same target. */
export function normalTarget(url: string): string {
  const address = asWebAddress(url);
  return address ? `${monitorTypeOf(url)} ${address.href.replace(/#.*/, '')}` : '';
}

const DNS_PORT = 53;

/** From `ns.example.com`, `192.0.2.53:5353`, `2001:db8::53` or `[2001:db8::53]:5353`. */
export function dnsServerOf(text: string): { host: string; port: number } | null {
  const host = /^[^[]*:.*:/.test(text) ? `[${text}]` : text;
  const url = `tcp://${/:\d+$/.test(host) ? host : `${host}:${DNS_PORT}`}`;
  return targetProblem('tcp', url) ? null : targetOf(url);
}
