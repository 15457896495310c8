import {
  formatBytes,
  pluralise,
  type DumpStatus,
  type MemoryAnalysis,
  type MemoryDump,
  type MemoryProcess,
} from '@parapet/core';
import { badge, code, observable, quantity, severityBadge, text, time, type Cell } from './cell';
import { dumpBadge, dumpFormatCell, dumpSystemCell, scanTimeCell } from './memory';
import { protocolCell } from './network';
import { endText } from './network-facts';
import {
  foreignCode,
  foreignText,
  numberCell,
  offsetCell,
  tablePart,
  worstFirst,
  type ReportPart,
} from './report-parts';

const STATUS_SENTENCES: Record<DumpStatus, string> = {
  uploading: 'It is still arriving.',
  pending: 'It is waiting for its turn.',
  analyzing: 'It is being scanned.',
  completed: 'It has been scanned.',
  failed: 'The scan failed.',
  cancelled: 'It was stopped before the end.',
};

export const dumpSentence = ({ error, status, interrupted }: MemoryDump): string =>
  error ?? (interrupted ? 'Upload the same file again to resume.' : STATUS_SENTENCES[status]);

export const dumpFacts = (dump: MemoryDump, analysis?: MemoryAnalysis): Record<string, Cell> => ({
  Status: badge(dumpBadge(dump)),
  Format: dumpFormatCell(dump),
  System: dumpSystemCell(dump),
  Profile: foreignText(dump.profile),
  Size: quantity(dump.sizeBytes, formatBytes),
  'SHA-256': code(dump.sha256),
  CVE: code(analysis?.exploitDetails?.cve),
  Source: text(dump.source),
  Added: time(dump.createdAt),
  ...(analysis && { 'Scan took': scanTimeCell(analysis) }),
});

export const custodyPart = ({ custody }: MemoryDump): ReportPart[] =>
  tablePart('Custody', {
    columns: ['When', 'Who', 'What'],
    rows: custody.map(({ at, by, what }) => [time(at), text(by), foreignText(what)]),
  });

export const attachedSentence = ({
  plugin,
  records,
}: {
  plugin: string;
  records: number;
}): string => `Attached ${pluralise(records, 'record')} of ${plugin}`;

function processState({ reasons, exitedAt }: MemoryProcess): Cell {
  const [worst] = worstFirst(reasons);
  return worst ? badge(severityBadge(worst.severity)) : text(exitedAt && 'Exited');
}

export const processesPart = ({ processes }: MemoryAnalysis): ReportPart[] =>
  tablePart('Processes', {
    columns: ['Process', 'PID', 'Parent', 'Note', 'Started', 'Command line'],
    rows: processes.map((process) => [
      foreignText(process.name),
      numberCell(process.pid),
      numberCell(process.parentPid),
      processState(process),
      time(process.startedAt),
      foreignCode(process.commandLine ?? process.path),
    ]),
    depths: processes.map(({ depth }) => depth),
  });

export const connectionsPart = ({ networkConnections }: MemoryAnalysis): ReportPart[] =>
  tablePart('Connections', {
    columns: ['Protocol', 'Local', 'Remote', 'Port', 'State', 'Process'],
    rows: networkConnections.map((one) => [
      protocolCell(one.protocol),
      code(one.localAddress && endText(one.localAddress, one.localPort)),
      observable(one.remoteAddress),
      numberCell(one.remotePort),
      text(one.state),
      foreignText([one.process, one.pid && `(${one.pid})`].filter(Boolean).join(' ')),
    ]),
  });

export const artefactParts = ({ registryKeys, extractedFiles }: MemoryAnalysis): ReportPart[] => [
  ...tablePart('Registry', {
    columns: ['Name', 'Data', 'Key'],
    rows: registryKeys.map(({ key, name, data }) => [name, data, key].map(foreignCode)),
  }),
  ...tablePart('Embedded executables', {
    columns: ['Offset', 'Size', 'What'],
    rows: extractedFiles.map(({ offset, size, description }) => [
      offsetCell(offset),
      quantity(size, formatBytes),
      foreignText(description),
    ]),
    offsets: 0,
  }),
];
