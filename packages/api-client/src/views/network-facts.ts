import {
  formatBytes,
  type Capture,
  type DnsQuery,
  type NetworkSession,
  type NetworkSessionDetail,
  type NetworkThreat,
  type SecurityEvent,
} from '@parapet/core';
import { badge, code, observable, quantity, severityBadge, text, time, type Cell } from './cell';
import { valuesOf } from './events';
import {
  domainCell,
  encryptionCell,
  formatSeconds,
  portCell,
  protocolCell,
  suspicionCell,
  threatStateCell,
} from './network';

type Facts = Record<string, Cell>;

export const endText = (address: string | null, port: number | null): string =>
  port === null ? (address ?? '?') : `${address?.includes(':') ? `[${address}]` : address}:${port}`;

export const networkSessionTitle = (session: NetworkSession): string =>
  `${endText(session.sourceIP, session.sourcePort)} → ${endText(session.destinationIP, session.destinationPort)}`;

export const networkSessionFacts = (session: NetworkSessionDetail): Facts => ({
  Status: suspicionCell(session),
  Reason: text(session.reason),
  Encryption: encryptionCell(session),
  Protocol: protocolCell(
    [...new Set([session.protocol, session.transport])].filter(Boolean).join(' / '),
  ),
  Source: observable(session.sourceIP),
  Destination: observable(session.destinationIP),
  Started: time(session.startTime),
  Duration: quantity(session.duration, formatSeconds),
  Data: quantity(session.bytesTransferred, formatBytes),
  Sent: quantity(session.bytesSent, formatBytes),
  Received: quantity(session.bytesReceived, formatBytes),
  Packets: quantity(session.packetCount),
  State: text(session.state),
  Note: text(session.continued ? 'What a grown capture added to an earlier session' : null),
  'Community ID': code(session.communityId),
  Capture: text(session.capture),
  Dataset: code(session.dataset),
  ID: code(session.id),
});

export const dnsQueryFacts = (lookup: DnsQuery): Facts => ({
  Domain: domainCell(lookup),
  Status: suspicionCell(lookup),
  Reason: text(lookup.reason),
  Type: text(lookup.recordType),
  Response: text(lookup.responseCode ?? 'None was seen'),
  Answers: code(lookup.answers.join(', ')),
  'Asked by': observable(lookup.sourceIP ?? lookup.host),
  Server: observable(lookup.serverIP),
  Time: time(lookup.timestamp),
});

export const networkThreatFacts = (threat: NetworkThreat): Facts => ({
  Severity: badge(severityBadge(threat.severity)),
  Status: threatStateCell(threat),
  Alert: text(threat.status),
  Type: text(threat.type),
  Source: observable(threat.sourceIP),
  Destination: observable(threat.destinationIP),
  Port: portCell(threat.destinationPort),
  Protocol: protocolCell(threat.protocol),
  Packets: quantity(threat.packetCount),
  Events: quantity(threat.count),
  Detector: code(threat.detector),
  Detected: time(threat.detectedAt),
  'Last seen': time(threat.lastSeen),
});

export const captureFacts = (capture: Capture): Facts => ({
  File: text(capture.file),
  Format: text(capture.format),
  Packets: quantity(capture.packets),
  Size: quantity(capture.bytes, formatBytes),
  'Not IP': quantity(capture.notIp),
  Undecoded: quantity(capture.undecoded),
  'SHA-256': code(capture.sha256),
  Imported: time(capture.importedAt),
});

/** Each by a capture's name for it, then Zeek's and Suricata's where they differ. */
const RECORD_FIELDS = Object.entries({
  Name: 'dns.question.name',
  Type: 'dns.question.type',
  Response: 'dns.response_code',
  Answers: 'dns.answers.data',
  'Server name': 'tls.client.server_name',
  'TLS version': 'tls.version',
  ALPN: 'tls.next_protocol tls.client.alpn next_protocol',
  Subject: 'tls.server.subject tls.subject',
  Issuer: 'tls.server.issuer tls.issuerdn',
  Expires: 'tls.server.not_after tls.notafter',
  JA3: 'tls.client.ja3',
  JA4: 'tls.client.ja4',
  Method: 'http.request.method',
  Host: 'url.domain',
  Path: 'url.path',
  Status: 'http.response.status_code',
  'User agent': 'user_agent.original',
  'Content type': 'http.response.mime_type http.http_content_type resp_mime_types',
  File: 'file.name',
  'SHA-256': 'file.hash.sha256',
  Client: 'ssh.client ssh.client.software_version client',
  Server: 'ssh.server ssh.server.software_version server',
  User: 'user.name',
  Signature: 'alert.signature',
});
const OBSERVABLES = ['Name', 'Server name', 'Host', 'JA3', 'JA4', 'SHA-256', 'User'];

export const recordKind = (record: SecurityEvent): string =>
  record['event.dataset']
    .replace(/^(?:zeek|suricata)\./, '')
    .replace(/^ssl$/, 'tls')
    .toUpperCase();

export function recordFacts(record: SecurityEvent): Facts {
  const facts = RECORD_FIELDS.flatMap(([label, fields]): [string, Cell][] => {
    const value = fields
      .split(' ')
      .map((field) => valuesOf(record, field).join(', '))
      .find(Boolean);
    return value ? [[label, OBSERVABLES.includes(label) ? observable(value) : code(value)]] : [];
  });
  return facts.length > 0 ? Object.fromEntries(facts) : { Summary: text(record.message) };
}
