import {
  formatBytes,
  formatDuration,
  formatPercent,
  type AnalysisStep,
  type api,
  type Behaviour,
  type FileReport,
  type MalwareAnalysis,
  type MalwareAnalysisDetail,
  type Reason,
  type ResponseOf,
} from '@parapet/core';
import { observable, quantity, text, time, type Cell } from './cell';
import {
  foreignCode,
  foreignText,
  numberCell,
  offsetCell,
  tablePart,
  worstFirst,
  type ReportPart,
  type ReportTable,
} from './report-parts';

type Facts = Record<string, Cell>;

export function sampleFacts(analysis: MalwareAnalysis): Facts {
  const { startTime, endTime, confidence } = analysis;
  const took = endTime === null ? null : Date.parse(endTime) - Date.parse(startTime);
  return {
    Categories: text(analysis.threatCategory.join(', ')),
    "Sandbox's score": quantity(confidence, (score) => formatPercent(score * 100)),
    'Analyzed by': text(analysis.environment),
    Sample: text(analysis.stored ? null : 'Not stored: only its report was brought'),
    'Brought by': text(analysis.submittedBy),
    Started: time(startTime),
    Took: quantity(took, formatDuration),
  };
}

/** Of an analysis without a report of each file, it is what is known of the sample. */
export const fileFacts = (file: FileReport | MalwareAnalysis): Facts => ({
  Type: text(file.typeName),
  Size: quantity(file.size, formatBytes),
  'SHA-256': observable(file.sha256),
  ...('md5' in file && {
    'SHA-1': observable(file.sha1),
    MD5: observable(file.md5),
    Imphash: observable(file.imphash),
    Entropy: quantity(file.entropy, (bits) => `${bits.toFixed(2)} of 8 bits per byte`),
  }),
});

/** `file` is named only where there are several. */
export type InFile<Item> = Item & { file?: FileReport };

function gathered<Item>(
  analysis: MalwareAnalysisDetail,
  pick: (part: Pick<FileReport, 'reasons' | 'steps'>) => Item[],
): InFile<Item>[] {
  const { files } = analysis;
  return [
    ...files.flatMap((file) =>
      pick(file).map((item) => ({ ...item, file: files.length > 1 ? file : undefined })),
    ),
    ...(pick(analysis) as InFile<Item>[]),
  ];
}

export const allReasons = (analysis: MalwareAnalysisDetail): InFile<Reason>[] =>
  worstFirst(gathered(analysis, ({ reasons }) => reasons));

export const unfinishedSteps = (analysis: MalwareAnalysisDetail): InFile<AnalysisStep>[] =>
  gathered(analysis, ({ steps }) => steps.filter(({ outcome }) => outcome !== 'finished'));

export function behaviourParts(findings: Behaviour): ReportPart[] {
  const { processes, connections, files, registry } = findings;
  return [
    ...tablePart('Processes', {
      columns: ['Process', 'PID', 'Parent', 'Command line'],
      rows: processes.map(({ name, pid, parentPid, commandLine }) => [
        foreignText(name),
        numberCell(pid),
        numberCell(parentPid),
        foreignCode(commandLine),
      ]),
    }),
    ...tablePart('Connections', {
      columns: ['Protocol', 'Port', 'Destination'],
      rows: connections.map(({ protocol, port, destination }) => [
        text(protocol.toUpperCase()),
        numberCell(port),
        observable(destination, { defanged: true }),
      ]),
    }),
    ...tablePart('Files touched', {
      columns: ['Action', 'Path'],
      rows: files.map(({ action, path }) => [text(action), foreignCode(path)]),
    }),
    ...tablePart('Registry', {
      columns: ['Action', 'Key'],
      rows: registry.map(({ action, key }) => [text(action), foreignCode(key)]),
    }),
  ];
}

type FoundStrings = ResponseOf<typeof api.malwareAnalyses.strings>['strings'];

export const stringsTable = (strings: FoundStrings): ReportTable => ({
  columns: ['Offset', 'Encoding', 'String'],
  rows: strings.map((found) => [
    offsetCell(found.offset),
    text(found.encoding.toUpperCase()),
    foreignCode(found.text),
  ]),
  offsets: 0,
});
