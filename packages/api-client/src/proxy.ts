import { BlockList, isIP } from 'node:net';

type Variables = Readonly<Record<string, string | undefined>>;

const LOOPBACK = ['localhost', '127.0.0.0/8', '::1'];

const familyOf = (address: string): 'ipv4' | 'ipv6' => (isIP(address) === 4 ? 'ipv4' : 'ipv6');
const bare = (host: string): string => host.replace(/^\[(.*)\]$/, '$1').replace(/\.$/, '');

function isWithin(host: string, range: string): boolean {
  const [, network = '', length] = /^([^/]+)(?:\/(\d+))?$/.exec(range) ?? [];
  const longest = isIP(network) === 4 ? 32 : 128;
  const prefix = Number(length ?? longest);
  if (!isIP(network) || !isIP(host) || prefix > longest) return false;
  const list = new BlockList();
  list.addSubnet(network, prefix, familyOf(network));
  return list.check(host, familyOf(host));
}

/** An entry of NO_PROXY: `*`, a domain with all under it, an address or a range; any with a port. */
function covers(entry: string, host: string, port: string): boolean {
  const [, named = entry, only = port] = /^(\[.*\]|[^:]*):(\d+)$/.exec(entry) ?? [];
  if (only !== port) return false;
  const name = bare(named).replace(/^\*?\./, '');
  if (name === '*') return true;
  return isIP(host) ? isWithin(host, name) : host === name || host.endsWith(`.${name}`);
}

/** The proxy that the usual variables name for an http or https address, or null to go directly. */
export function proxyFor(address: string, variables: Variables = process.env): URL | null {
  const read = (name: string): string =>
    (variables[name.toLowerCase()] || variables[name] || '').trim();
  const { protocol, hostname, port } = new URL(address);
  const isSecure = protocol === 'https:';
  const variable = isSecure ? 'HTTPS_PROXY' : 'HTTP_PROXY';
  const given = read(variable);
  const host = bare(hostname);
  // To a proxy, loopback is its own machine.
  if (!given || LOOPBACK.some((own) => own === host || isWithin(host, own))) return null;
  const direct =
    read('NO_PROXY')
      .toLowerCase()
      .match(/[^\s,]+/g) ?? [];
  if (direct.some((entry) => covers(entry, host, port || (isSecure ? '443' : '80')))) return null;
  const proxy = given.includes('://') ? given : `http://${given}`;
  // The value is not repeated, since it may hold a password.
  if (!/^https?:/i.test(proxy) || !URL.canParse(proxy))
    throw new Error(`${variable} is not an address such as http://proxy.example.com:3128`);
  return new URL(proxy);
}
