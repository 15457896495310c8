import { api, formatBytes, type DnsQuery, type NetworkSession } from '@parapet/core';
import {
  ago,
  badge,
  code,
  observable,
  quantity,
  severityBadge,
  text,
  time,
  type Cell,
} from './cell';
import { defineView } from './view';

const IMPORT_COMMAND = 'parapet import traffic.pcap';

const ENCRYPTION_BADGES = {
  encrypted: { label: 'ENCRYPTED', tone: 'good' },
  plain: { label: 'PLAIN', tone: 'low' },
  unknown: { label: 'UNKNOWN', tone: 'neutral' },
} as const;

export const encryptionCell = ({ encryption }: NetworkSession): Cell =>
  badge(ENCRYPTION_BADGES[encryption]);

export const suspicionCell = ({ suspicious }: { suspicious: boolean }): Cell =>
  badge(suspicious ? { label: 'SUSPICIOUS', tone: 'high' } : { label: 'NORMAL', tone: 'neutral' });

export function threatStateCell(threat: { blocked: boolean; status: string }): Cell {
  if (threat.blocked) return badge({ label: 'BLOCKED', tone: 'good' });
  const isClosed = threat.status === 'closed';
  return badge(isClosed ? { label: 'CLOSED', tone: 'neutral' } : { label: 'ACTIVE', tone: 'high' });
}

export const protocolCell = (protocol: string | null): Cell => text(protocol?.toUpperCase());

export const portCell = (port: number | null): Cell => code(port?.toString());

export const domainCell = ({ domain, suspicious }: DnsQuery): Cell =>
  observable(domain, { defanged: suspicious });

/** Without an address, whatever else the server said. */
export const answerCell = ({ resolvedIP, answers, responseCode }: DnsQuery): Cell =>
  resolvedIP
    ? observable(resolvedIP)
    : text(answers[0] ?? (responseCode === 'NOERROR' ? 'No such record' : responseCode));

const kilobytes = new Intl.NumberFormat('en', {
  minimumFractionDigits: 1,
  maximumFractionDigits: 1,
});
const formatKilobytes = (bytes: number): string => `${kilobytes.format(bytes / 1000)} KB`;
export const formatSeconds = (seconds: number): string =>
  `${seconds.toFixed(seconds < 10 ? 3 : 0)} s`;

export const networkThreatsView = defineView({
  title: 'Network threats',
  endpoint: api.networkThreats.list,
  id: (threat) => threat.id,
  empty: {
    title: 'No network threats',
    hint: "Suricata's alerts, the models' findings and matches of indicators and rules on traffic appear here.",
    command: IMPORT_COMMAND,
  },
  columns: [
    { title: 'Severity', cell: ({ severity }) => badge(severityBadge(severity)), sort: 'severity' },
    { title: 'Status', cell: threatStateCell, sort: 'blocked' },
    { title: 'Threat', cell: ({ title }) => text(title), sort: 'title', priority: 'main' },
    { title: 'Type', cell: ({ type }) => text(type), sort: 'type', priority: 'low' },
    { title: 'Source', cell: ({ sourceIP }) => observable(sourceIP), sort: 'sourceIP' },
    {
      title: 'Destination',
      cell: ({ destinationIP }) => observable(destinationIP),
      sort: 'destinationIP',
    },
    {
      title: 'Port',
      cell: ({ destinationPort }) => portCell(destinationPort),
      sort: 'destinationPort',
      priority: 'low',
    },
    { title: 'Detected', cell: (one) => ago(one.detectedAt), sort: 'detectedAt', priority: 'low' },
  ],
});

export const networkSessionsView = defineView({
  title: 'Network sessions',
  endpoint: api.networkSessions.list,
  id: (session) => session.id,
  empty: {
    title: 'No sessions',
    hint: "Import a pcap or pcapng capture, Zeek's conn.log or Suricata's eve.json.",
    command: IMPORT_COMMAND,
  },
  columns: [
    { title: 'Status', cell: suspicionCell, sort: 'suspicious' },
    { title: 'Started', cell: (one) => time(one.startTime), sort: 'startTime', priority: 'low' },
    { title: 'Protocol', cell: ({ protocol }) => protocolCell(protocol), sort: 'protocol' },
    { title: 'Source', cell: (one) => observable(one.sourceIP), sort: 'sourceIP', narrowest: 15 },
    {
      title: 'Destination',
      cell: ({ destinationIP }) => observable(destinationIP),
      sort: 'destinationIP',
      priority: 'main',
      narrowest: 15,
    },
    { title: 'Port', cell: (one) => portCell(one.destinationPort), sort: 'destinationPort' },
    {
      title: 'Data',
      cell: ({ bytesTransferred }) => quantity(bytesTransferred, formatKilobytes),
      sort: 'bytesTransferred',
    },
    {
      title: 'Duration',
      cell: ({ duration }) => quantity(duration, formatSeconds),
      priority: 'low',
    },
    { title: 'Encryption', cell: encryptionCell, sort: 'encryption', priority: 'low' },
  ],
});

export const dnsQueriesView = defineView({
  title: 'DNS queries',
  endpoint: api.dnsQueries.list,
  id: (lookup) => lookup.id,
  empty: {
    title: 'No DNS queries',
    hint: "Import a pcap or pcapng capture, Zeek's dns.log or Suricata's eve.json.",
    command: IMPORT_COMMAND,
  },
  columns: [
    { title: 'Status', cell: suspicionCell, sort: 'suspicious' },
    { title: 'Time', cell: ({ timestamp }) => time(timestamp), sort: 'timestamp', priority: 'low' },
    { title: 'Type', cell: ({ recordType }) => text(recordType), sort: 'recordType' },
    { title: 'Domain', cell: domainCell, sort: 'domain', priority: 'main' },
    { title: 'Answer', cell: answerCell, narrowest: 15 },
    { title: 'Asked by', cell: (one) => observable(one.sourceIP ?? one.host), priority: 'low' },
    { title: 'Reason', cell: ({ reason }) => text(reason), priority: 'low' },
  ],
});

export const capturesView = defineView({
  title: 'Captures',
  endpoint: api.captures.list,
  id: (capture) => capture.id,
  empty: {
    title: 'No captures',
    hint: 'Import a pcap or pcapng file, gzipped or not.',
    command: 'tcpdump -w - | parapet import -',
  },
  columns: [
    { title: 'File', cell: ({ file }) => text(file), sort: 'file', priority: 'main' },
    { title: 'Packets', cell: ({ packets }) => quantity(packets), sort: 'packets' },
    { title: 'Size', cell: ({ bytes }) => quantity(bytes, formatBytes), sort: 'bytes' },
    { title: 'Not IP', cell: ({ notIp }) => quantity(notIp), sort: 'notIp', priority: 'low' },
    { title: 'Undecoded', cell: ({ undecoded }) => quantity(undecoded), sort: 'undecoded' },
    { title: 'Warnings', cell: ({ warnings }) => quantity(warnings.length) },
    { title: 'Imported', cell: (one) => ago(one.importedAt), sort: 'importedAt', priority: 'low' },
  ],
});
