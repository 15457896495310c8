import { BLOCKING_ACTIONS } from '@parapet/core';
import { fieldOf } from '../inspector';
import type { ParsedEvent } from '../readers/reader';
import { isOutside } from './addresses';
import { addressIn, lowerIn, numberIn, textIn, timeIn } from './event-values';
import type { Connection } from './sighting';

const BLOCKING = new Set<string | undefined>(BLOCKING_ACTIONS);
const ZEEK_EMPTY = new Set<string | undefined>(['S0', 'REJ', 'RSTOS0', 'SH']);
const ECHO_REQUESTS = new Set<number | undefined>([8, 128]);
const FIRST_EPHEMERAL_PORT = 32_768;
const SERVICE_PORTS = 1024;

function outcomeOf(event: ParsedEvent, transport: string | undefined): Connection['outcome'] {
  if (BLOCKING.has(lowerIn(event, 'event.action'))) return 'blocked';
  const state = textIn(event, 'flow.state');
  const replies = numberIn(event, 'destination.packets');
  if (state === 'rejected' || replies === 0 || ZEEK_EMPTY.has(textIn(event, 'conn_state'))) {
    return 'empty';
  }
  if (replies === undefined) return 'unknown';
  // One reply is a refusal, or a handshake that went no further.
  const isBare = replies === 1 && (numberIn(event, 'source.packets') ?? 0) <= 3;
  return transport === 'tcp' && isBare ? 'empty' : 'used';
}

function isPing(event: ParsedEvent): boolean {
  // Zeek puts the type where the port would be.
  const names = ['icmp.type', 'icmp_type', 'TYPE', 'source.port'];
  return ECHO_REQUESTS.has(names.map((name) => numberIn(event, name)).find(Number.isFinite));
}

function isStray(event: ParsedEvent, port: number): boolean {
  if (fieldOf(event, 'event.action') === 'continued') return true;
  const from = numberIn(event, 'source.port') ?? Infinity;
  if (from < SERVICE_PORTS && port >= FIRST_EPHEMERAL_PORT) return true;
  const flags = fieldOf(event, 'tcp.flags');
  return (Array.isArray(flags) && flags.includes('ACK')) || textIn(event, 'conn_state') === 'OTH';
}

export function connectionOf(event: ParsedEvent, isFlow: boolean): Connection | undefined {
  const transport = lowerIn(event, 'network.transport');
  const isIcmp = transport?.includes('icmp');
  const port = isIcmp ? undefined : numberIn(event, 'destination.port');
  if (isIcmp ? !isPing(event) : port === undefined) return undefined;
  const client = addressIn(event, 'source.ip');
  const server = addressIn(event, 'destination.ip');
  if (!client || !server) return undefined;
  return {
    type: 'connection',
    // Suricata stamps a flow when it times out, and not when it began.
    time: timeIn(event, isFlow && textIn(event, 'flow.start') ? 'flow.start' : '@timestamp'),
    client,
    server,
    isOutbound: isOutside(server),
    port,
    transport,
    protocol: lowerIn(event, 'network.protocol'),
    isFlow,
    outcome: isFlow ? outcomeOf(event, transport) : 'used',
    isStray: isFlow && port !== undefined && isStray(event, port),
    sent: isFlow ? Math.max(0, numberIn(event, 'source.bytes') ?? 0) : 0,
    name: lowerIn(event, 'tls.client.server_name') ?? lowerIn(event, 'url.domain'),
    agent: isFlow ? undefined : textIn(event, 'user_agent.original'),
  };
}
