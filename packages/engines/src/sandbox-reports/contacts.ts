import { isIP } from 'node:net';
import { SECOND, DAY } from '@parapet/core';
import { conversation, webRequest } from '../readers/dialects/network';
import type { ReportShape } from './report-shape';
import type { Contact } from './sandbox-report';

type Network = ReportShape['network'];
type Flow = Partial<Network['tcp'][number]>;

// CAPE writes `behavior` for the source of what it saw only in a call.
const address = (text?: string): string | undefined => (text && isIP(text) ? text : undefined);
const port = (number?: number): number | undefined =>
  number !== undefined && number >= 0 && number <= 65_535 ? number : undefined;

function connection(transport: string | undefined, flow: Flow, outcome?: 'failure'): Contact[] {
  if (!address(flow.dst)) return [];
  const fields = {
    'network.transport': transport,
    'source.ip': address(flow.src),
    'source.port': port(flow.sport),
    'destination.ip': flow.dst,
    'destination.port': port(flow.dport),
    'event.outcome': outcome,
  };
  // Some releases give the time of day here, and not the time since the start.
  const after = (flow.time ?? 0) * SECOND;
  const message = conversation(fields);
  return [{ kind: 'connection', after: after > 0 && after < DAY ? after : 0, message, fields }];
}

function connections({ tcp, udp, dead_hosts: unanswered, hosts }: Network): Contact[] {
  const named = new Set([...tcp, ...udp, ...unanswered].map(({ dst }) => dst));
  return [
    ...tcp.flatMap((flow) => connection('tcp', flow)),
    ...udp.flatMap((flow) => connection('udp', flow)),
    ...unanswered.flatMap((flow) => connection('tcp', flow, 'failure')),
    ...hosts.filter((dst) => !named.has(dst)).flatMap((dst) => connection(undefined, { dst })),
  ];
}

function lookups({ dns, domains }: Network): Contact[] {
  const asked = new Set(dns.map(({ request }) => request));
  const others = domains
    .filter(({ domain }) => !asked.has(domain))
    .map(({ domain, ip }) => ({ request: domain, type: undefined, answers: [ip] }));
  return [...dns, ...others].flatMap(({ request, type, answers }): Contact[] => {
    if (!request) return [];
    const fields = {
      'dns.question.name': request.toLowerCase(),
      'dns.question.type': type,
      'dns.answers.data': answers.flatMap((answer) => answer ?? []),
    };
    return [{ kind: 'dns', after: 0, message: `Looked up ${request}`, fields }];
  });
}

function requests({ http }: Network): Contact[] {
  return http.flatMap(({ host, port: to, method = 'GET', uri, path }): Contact[] => {
    if (!host) return [];
    const url = uri?.includes('://') ? uri : `http://${host}${path ?? uri ?? '/'}`;
    const fields = {
      ...webRequest(host, url),
      'http.request.method': method,
      'destination.port': port(to),
    };
    return [{ kind: 'http', after: 0, message: `${method} ${url}`, fields }];
  });
}

export function contactsIn(network: Network): Contact[] {
  return [...connections(network), ...lookups(network), ...requests(network)];
}
