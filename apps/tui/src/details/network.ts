import {
  badge,
  captureFacts,
  code,
  dnsQueryFacts,
  networkSessionFacts,
  networkSessionTitle,
  networkThreatFacts,
  quantity,
  recordFacts,
  recordKind,
  severityBadge,
  showStream,
  text,
  type Cell,
  type StreamFormat,
} from '@parapet/api-client';
import {
  formatBytes,
  pluralise,
  type Capture,
  type DnsQuery,
  type NetworkOverview,
  type NetworkSessionDetail,
  type NetworkThreat,
  type SessionStream,
  type Talker,
} from '@parapet/core';
import { factSection, type Details } from '../text/details';

const lineRows = (lines: string[]): Cell[][] => lines.map((line) => [code(line || ' ')]);

export function networkSessionDetails(session: NetworkSessionDetail): Details {
  const { lookup, records, recordCount, threats } = session;
  const unshown = recordCount - records.length;
  return {
    title: networkSessionTitle(session),
    fields: {
      ...networkSessionFacts(session),
      'Not shown': text(unshown > 0 ? pluralise(unshown, 'later record') : null),
    },
    sections: [
      {
        title: 'Alerts',
        rows: threats.map((one) => [
          badge(severityBadge(one.severity)),
          code(one.id),
          text(one.title),
        ]),
      },
      ...(lookup ? [factSection('Led to by', dnsQueryFacts(lookup))] : []),
      ...records.map((record) => factSection(recordKind(record), recordFacts(record))),
    ],
  };
}

export const streamDetails = (
  title: string,
  stream: SessionStream,
  format: StreamFormat,
): Details => ({
  title,
  summary: stream.isCut
    ? 'This is its start. Its pcap holds all of it.'
    : stream.turns.length === 0
      ? 'Its packets carry no data.'
      : undefined,
  fields: {},
  sections: showStream(stream, format).map(({ heading, lines }) => ({
    title: heading,
    rows: lineRows(lines),
    empty: ' ',
  })),
});

export const dnsQueryDetails = (lookup: DnsQuery): Details => ({
  title: `${lookup.recordType ?? 'DNS'} query`,
  fields: dnsQueryFacts(lookup),
});

export const networkThreatDetails = (threat: NetworkThreat): Details => ({
  title: threat.title,
  summary: threat.description,
  fields: networkThreatFacts(threat),
  sections: [{ title: 'Payload', rows: lineRows(threat.payload?.split(/\r?\n/) ?? []) }],
});

export const captureDetails = (capture: Capture): Details => ({
  title: capture.file,
  fields: captureFacts(capture),
  sections: [{ title: 'Warnings', rows: capture.warnings.map((warning) => [text(warning)]) }],
});

const volumeCells = ({ bytes, sessions }: Omit<Talker, 'address'>): Cell[] => [
  quantity(bytes, formatBytes),
  quantity(sessions, (count) => pluralise(count, 'session')),
];

export function networkOverviewDetails(overview: NetworkOverview): Details {
  const { sources, destinations, conversations, protocols } = overview;
  const talkerRow = (talker: Talker): Cell[] => [code(talker.address), ...volumeCells(talker)];
  return {
    title: 'Network overview',
    fields: {
      Sessions: quantity(overview.sessions),
      Conversations: quantity(overview.conversationCount),
    },
    sections: [
      {
        title: 'Protocols',
        rows: protocols.map(({ protocol, sessions }) => [
          text(protocol ?? 'other'),
          quantity(sessions.reduce((sum, count) => sum + count, 0)),
        ]),
      },
      { title: 'Top sources', rows: sources.map(talkerRow) },
      { title: 'Top destinations', rows: destinations.map(talkerRow) },
      {
        title: 'Largest conversations',
        rows: conversations.map((one) => [
          code(one.sourceIP),
          code(one.destinationIP),
          ...volumeCells(one),
        ]),
      },
    ],
  };
}
