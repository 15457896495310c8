import {
  compileMatcher,
  EVENT_FIELDS,
  type NetworkSession,
  type Predicate,
  type SecurityEvent,
} from '@parapet/core';
import { allOf, ANY_TEXT, anyOf, has, is, not, numberAt, protocolOf, textAt } from './conditions';
import { suspicionMeanings, yesOrNo, type Meanings } from './event-list';
import type { Suspicion } from './threats/suspicion';

const PROTOCOL = 'network.protocol';

export const SESSIONS = is('event.dataset', 'flow', 'icmp', 'ip', 'zeek.conn', 'suricata.flow');

/** What a grown capture added to a session. Its bytes count, and the session does not count again. */
export const CONTINUED = is('event.action', 'continued');
export const BEGUN = allOf(SESSIONS, not(CONTINUED));

// A port proves nothing. Zeek lists what it saw, as in `smtp,ssl`.
export const ENCRYPTED = anyOf(
  ['ssl', 'tls', 'ssh', 'quic', 'rdp'].map((name): Predicate => ({
    kind: 'matches',
    field: PROTOCOL,
    pattern: [ANY_TEXT, name, ANY_TEXT],
  })),
);
const NEVER_ENCRYPTED = is(
  PROTOCOL,
  ...'http http2 dns mdns llmnr netbios-ns dhcp ntp tftp syslog ssdp sip ftp smtp pop3 imap telnet'.split(
    ' ',
  ),
);
const isEncrypted = compileMatcher(ENCRYPTED, EVENT_FIELDS);
const isPlain = compileMatcher(NEVER_ENCRYPTED, EVENT_FIELDS);

export function sessionMeanings(suspicion: Suspicion): Meanings {
  return {
    id: 'event.id',
    startTime: '@timestamp',
    protocol: {
      sortBy: PROTOCOL,
      where: (term) =>
        anyOf([
          { ...term, field: PROTOCOL },
          allOf({ ...term, field: 'network.transport' }, not(has(PROTOCOL))),
        ]),
    },
    transport: 'network.transport',
    sourceIP: 'source.ip',
    sourcePort: 'source.port',
    destinationIP: 'destination.ip',
    destinationPort: 'destination.port',
    bytesTransferred: 'network.bytes',
    bytesSent: 'source.bytes',
    bytesReceived: 'destination.bytes',
    packetCount: 'network.packets',
    encrypted: yesOrNo(ENCRYPTED),
    encryption: [
      ['unknown', not(anyOf([ENCRYPTED, NEVER_ENCRYPTED]))],
      ['plain', allOf(NEVER_ENCRYPTED, not(ENCRYPTED))],
      ['encrypted', ENCRYPTED],
    ],
    communityId: 'network.community_id',
    dataset: 'event.dataset',
    ...suspicionMeanings((counts) => suspicion.sessions(counts)),
  };
}

/** Suricata logs a flow when it ends. */
function startOf(event: SecurityEvent): string {
  const start = new Date(textAt(event, 'flow.start') ?? NaN);
  return /^\d{4}-/.test(start.toJSON() ?? '') ? start.toISOString() : event['@timestamp'];
}

export function sessionOf(
  event: SecurityEvent,
  organisationId: string,
  suspicion: Suspicion,
): NetworkSession {
  const nanoseconds = numberAt(event, 'event.duration');
  const encrypted = isEncrypted(event);
  return {
    id: event['event.id'],
    organisationId,
    startTime: startOf(event),
    duration: nanoseconds === null ? null : nanoseconds / 1e9,
    protocol: protocolOf(event),
    transport: textAt(event, 'network.transport'),
    sourceIP: textAt(event, 'source.ip'),
    sourcePort: numberAt(event, 'source.port'),
    destinationIP: textAt(event, 'destination.ip'),
    destinationPort: numberAt(event, 'destination.port'),
    bytesTransferred: numberAt(event, 'network.bytes'),
    bytesSent: numberAt(event, 'source.bytes'),
    bytesReceived: numberAt(event, 'destination.bytes'),
    packetCount: numberAt(event, 'network.packets'),
    state: textAt(event, 'flow.state') ?? textAt(event, 'conn_state'),
    encrypted,
    encryption: encrypted ? 'encrypted' : isPlain(event) ? 'plain' : 'unknown',
    communityId: textAt(event, 'network.community_id'),
    dataset: event['event.dataset'],
    captured: event['capture.first_packet'] !== undefined,
    continued: event['event.action'] === 'continued',
    ...suspicion.ofSession(event),
  };
}
