import { formatBytes } from '@parapet/core';
import type { EventFields, ParsedEvent } from '../../readers/reader';
import { ACK, addressText, FIN, ICMP, ICMPV6, RST, SYN, TCP, UDP } from '../packets/packet';
import type { Protocol } from '../protocols/analyser';
import { communityId } from './community-id';
import type { Flow, FlowEnd } from './flow';
import { observablesIn } from './observables';

const TRANSPORTS = new Map([
  [ICMP, 'icmp'],
  [2, 'igmp'],
  [TCP, 'tcp'],
  [UDP, 'udp'],
  [50, 'esp'],
  [ICMPV6, 'ipv6-icmp'],
  [89, 'ospf'],
  [132, 'sctp'],
]);

export const transportName = (number: number): string => TRANSPORTS.get(number) ?? String(number);

/** What every event of one conversation says. */
export interface FlowFields {
  number: number;
  source: string;
  sourcePort: number | undefined;
  destination: string;
  destinationPort: number | undefined;
  transport: string;
  communityId: string;
}

const MINUTE = 60 * 1e6;
const THREE_DIGITS = Array.from({ length: 1000 }, (_, number) => String(number).padStart(3, '0'));
const SECONDS = THREE_DIGITS.slice(0, 60).map((digits) => `${digits.slice(1)}.`);
let lastMinute = { start: NaN, text: '' };

/** ISO 8601, from microseconds. */
export function timeText(time: number): string {
  const within = time % MINUTE;
  const start = time - within;
  if (start !== lastMinute.start) {
    lastMinute = { start, text: new Date(start / 1000).toISOString().slice(0, 17) };
  }
  const milliseconds = (within / 1000) | 0;
  const seconds = SECONDS[(milliseconds / 1000) | 0];
  return `${lastMinute.text}${seconds}${THREE_DIGITS[milliseconds % 1000]}${THREE_DIGITS[within % 1000]}Z`;
}

function clientAndServer({ ends, client }: Flow): readonly [FlowEnd, FlowEnd] {
  return client === 0 ? ends : [ends[1], ends[0]];
}

export function sharedFieldsOf(flow: Flow, number: number): FlowFields {
  const [client, server] = clientAndServer(flow);
  const hasPorts = flow.transport === TCP || flow.transport === UDP;
  return {
    number,
    source: addressText(client.address),
    sourcePort: hasPorts ? client.port : undefined,
    destination: addressText(server.address),
    destinationPort: hasPorts ? server.port : undefined,
    transport: transportName(flow.transport),
    communityId: communityId(flow.transport, client, server),
  };
}

export function eventOf(
  of: FlowFields,
  dataset: string,
  time: number,
  message: string,
  fields: EventFields,
): ParsedEvent {
  const observables = observablesIn(dataset, fields, of.source, of.destination);
  fields['source.ip'] = of.source;
  fields['destination.ip'] = of.destination;
  fields['flow.id'] = of.number;
  const derived = {
    '@timestamp': timeText(time),
    'event.dataset': dataset,
    'event.category': dataset === 'http' ? 'web' : 'network',
    message,
    'source.port': of.sourcePort,
    'destination.port': of.destinationPort,
    'network.transport': of.transport,
    'network.community_id': of.communityId,
  };
  return { fields, derived, observables, original: '', originalIsFlatJson: false };
}

function stateOf(flow: Flow, client: FlowEnd, server: FlowEnd): string {
  if (flow.isQuoted) return 'quoted';
  if (flow.transport !== TCP) return server.hasSpoken ? 'answered' : 'unanswered';
  if (client.flags & SYN && !(client.flags & ACK) && !(server.flags & SYN)) {
    return server.flags & RST ? 'rejected' : 'unanswered';
  }
  if (client.flags & server.flags & FIN) return 'closed';
  return (client.flags | server.flags) & RST ? 'reset' : 'open';
}

const endText = (address: string, port: number | undefined): string =>
  port === undefined
    ? address
    : address.includes(':')
      ? `[${address}]:${port}`
      : `${address}:${port}`;

/** A TCP or UDP conversation is a `flow`, as Wireshark counts them. Others are `icmp` or `ip`. */
export function flowEventOf(
  flow: Flow,
  of: FlowFields,
  protocol: Protocol | undefined,
): ParsedEvent {
  const [client, server] = clientAndServer(flow);
  const isIcmp = flow.transport === ICMP || flow.transport === ICMPV6;
  const bytes = client.bytes + server.bytes;
  const ends = `${endText(of.source, of.sourcePort)} to ${endText(of.destination, of.destinationPort)}`;
  const message = `${protocol?.name ?? of.transport} ${ends}, ${formatBytes(bytes)}`;
  const dataset = of.sourcePort !== undefined ? 'flow' : isIcmp ? 'icmp' : 'ip';
  return eventOf(of, dataset, flow.firstTime, message, {
    'event.duration': (flow.lastTime - flow.firstTime) * 1000,
    'network.protocol': protocol?.name,
    'network.encrypted': protocol?.isEncrypted,
    'network.bytes': bytes,
    'network.packets': client.packets + server.packets,
    'network.vlan.id': flow.vlan || undefined,
    'network.tunnel': flow.tunnel,
    'source.bytes': client.bytes,
    'source.packets': client.packets,
    'destination.bytes': server.bytes,
    'destination.packets': server.packets,
    'icmp.type': isIcmp ? client.port : undefined,
    'flow.state': stateOf(flow, client, server),
    'event.action': flow.isResumed ? 'continued' : undefined,
    'capture.first_packet': flow.firstPacket,
    'capture.last_packet': flow.lastPacket,
  });
}
