import { Resolver } from 'node:dns/promises';
import { isIP, isIPv6 } from 'node:net';
import type { DnsRecordType } from '@parapet/core';
import { codeOf, OutboundFailure } from './failure';
import type { SocketAddress } from './reach';

export interface DnsQuestion {
  name: string;
  type: DnsRecordType;
}

// Short, so that one lost packet is asked for again well within a check's time limit.
const RETRY = { timeout: 1000, tries: 6 };

async function ask(dns: Resolver, { name, type }: DnsQuestion): Promise<string[]> {
  switch (type) {
    case 'CAA':
      return (await dns.resolveCaa(name)).flatMap(({ critical, ...record }) =>
        Object.entries(record).map(([tag, value]) => `${critical} ${tag} ${value}`),
      );
    case 'MX':
      return (await dns.resolveMx(name)).map((mx) => `${mx.priority} ${mx.exchange}`);
    case 'SOA': {
      const { nsname, hostmaster, serial } = await dns.resolveSoa(name);
      return [`${nsname} ${hostmaster} ${serial}`];
    }
    case 'SRV':
      return (await dns.resolveSrv(name)).map(
        (srv) => `${srv.priority} ${srv.weight} ${srv.port} ${srv.name}`,
      );
    case 'TXT':
      return (await dns.resolveTxt(name)).map((parts) => parts.join(''));
    case 'PTR':
      return isIP(name) ? dns.reverse(name) : dns.resolvePtr(name);
    default:
      return (await dns.resolve(name, type)) as string[];
  }
}

function failureOf(code: string, { name, type }: DnsQuestion): OutboundFailure {
  if (code === 'ENOTFOUND') return new OutboundFailure('dns', `DNS does not know the name ${name}`);
  if (code === 'ENODATA') return new OutboundFailure('dns', `${name} has no ${type} record`);
  return new OutboundFailure('dns', `The DNS server gave no answer for ${name} (${code})`);
}

/** Asks the server, or else the machine's own. Records come as a zone file spells their data. */
export function askDns(
  question: DnsQuestion,
  server: SocketAddress | null,
): { records: Promise<string[]>; cancel: () => void } {
  const dns = new Resolver(RETRY);
  if (server) {
    const { address, port } = server;
    dns.setServers([`${isIPv6(address) ? `[${address}]` : address}:${port}`]);
  }
  const records = ask(dns, question).catch((error: unknown) => {
    throw failureOf(codeOf(error), question);
  });
  return { records, cancel: () => dns.cancel() };
}
