import {
  api,
  dumpHasEnded,
  formatBytes,
  formatCount,
  formatDuration,
  NO_VALUE,
  SECOND,
  type DumpFormat,
  type DumpStatus,
  type MemoryAnalysis,
  type MemoryDump,
  type MemorySummary,
} from '@parapet/core';
import { ago, badge, quantity, text, type Badge, type Cell } from './cell';
import type { Counter } from './counter';
import { foreignText, revealed, VERDICT_BADGES, withoutVerdict } from './report-parts';
import { defineView, type RowAction } from './view';

const IMPORT_COMMAND = 'parapet import workstation.mem';

export const NO_DUMP_FOLDER =
  'The server has no folder for dumps. Its operator names one in PARAPET_DUMP_FOLDER.';

const STATUS_BADGES: Record<DumpStatus, Badge> = {
  uploading: { label: 'Uploading', tone: 'info' },
  pending: { label: 'Pending', tone: 'neutral' },
  analyzing: { label: 'Analyzing', tone: 'info' },
  completed: { label: 'Completed', tone: 'neutral' },
  failed: { label: 'Failed', tone: 'critical' },
  cancelled: { label: 'Cancelled', tone: 'neutral' },
};

const INTERRUPTED: Badge = { label: 'Interrupted at', tone: 'medium' };

const FORMAT_NAMES: Record<DumpFormat, string> = {
  raw: 'Raw',
  lime: 'LiME',
  'elf-core': 'ELF core',
  'crash-dump': 'Crash dump',
  minidump: 'Minidump',
};

export const dumpIsMoving = ({ status }: MemoryDump): boolean =>
  status === 'uploading' || status === 'analyzing';

export function dumpBadge(dump: MemoryDump): Badge {
  const { label, tone } = dump.interrupted ? INTERRUPTED : STATUS_BADGES[dump.status];
  const percent = Math.floor(dump.progress * 100);
  return { tone, label: dumpIsMoving(dump) ? `${label} ${percent}%` : label };
}

export const dumpFormatCell = ({ format }: MemoryDump): Cell =>
  text(format && FORMAT_NAMES[format]);

export const dumpSystemCell = ({ operatingSystem, architecture }: MemoryDump): Cell =>
  text([operatingSystem, architecture].filter(Boolean).join(' '));

export const memoryBadge = ({ verdict }: Pick<MemoryAnalysis, 'verdict'>): Badge =>
  verdict === 'malicious'
    ? { ...VERDICT_BADGES.malicious, label: 'EXPLOIT DETECTED' }
    : VERDICT_BADGES[verdict];

export const memorySentence = ({ summary, rulesChanged }: MemoryAnalysis): string =>
  (rulesChanged ? 'Scanned before the YARA rules changed. ' : '') + withoutVerdict(summary);

/** Clean is left to the analysis, which can tell whether the rules have changed since. */
const findingsCell = ({ verdict }: MemoryDump): Cell =>
  badge(verdict && verdict !== 'clean' ? memoryBadge({ verdict }) : null);

const inSeconds = (seconds: number): string => formatDuration(seconds * SECOND);
export const scanTimeCell = (analysis: MemoryAnalysis): Cell =>
  quantity(analysis.analysisDuration, inSeconds);

export const cancelDump: RowAction<MemoryDump> = {
  label: 'Stop',
  key: 'x',
  endpoint: api.memoryDumps.cancel,
  applies: (dump) => !dumpHasEnded(dump),
  confirm: ({ status, fileName }) =>
    status === 'uploading'
      ? `Stop the upload of ${revealed(fileName)}? What has arrived of it is lost.`
      : `Stop analyzing ${revealed(fileName)}? The dump stays.`,
  async run(client, { id, fileName }) {
    await client.call(api.memoryDumps.cancel, { params: { id } });
    return `Stopped ${revealed(fileName)}`;
  },
};

export const repeatDump: RowAction<MemoryDump> = {
  label: 'Analyze Again',
  short: 'Again',
  key: 'a',
  endpoint: api.memoryDumps.repeat,
  applies: (dump) => dumpHasEnded(dump) && dump.stored,
  async run(client, { id, fileName }) {
    await client.call(api.memoryDumps.repeat, { params: { id } });
    return `Analyzing ${revealed(fileName)} again`;
  },
};

export const removeDump: RowAction<MemoryDump> = {
  label: 'Delete',
  key: 'd',
  endpoint: api.memoryDumps.remove,
  confirm: ({ fileName }) =>
    `Delete ${revealed(fileName)} and its analysis? Its alerts and events stay.`,
  async run(client, { id, fileName }) {
    await client.call(api.memoryDumps.remove, { params: { id } });
    return `Deleted ${revealed(fileName)}`;
  },
};

export const memoryDumpsView = defineView({
  title: 'Memory dumps',
  endpoint: api.memoryDumps.list,
  id: (dump) => dump.id,
  empty: {
    title: 'No memory dumps',
    hint: 'Bring a raw or LiME image, a core, a crash dump or a minidump. An upload that breaks off resumes.',
    command: IMPORT_COMMAND,
  },
  columns: [
    {
      title: 'File',
      cell: ({ fileName }) => foreignText(fileName),
      sort: 'fileName',
      priority: 'main',
      narrowest: 16,
    },
    { title: 'Status', cell: (dump) => badge(dumpBadge(dump)), sort: 'status' },
    { title: 'Findings', cell: findingsCell, sort: 'verdict' },
    { title: 'Format', cell: dumpFormatCell, sort: 'format' },
    { title: 'System', cell: dumpSystemCell, sort: 'operatingSystem', priority: 'low' },
    { title: 'Size', cell: ({ sizeBytes }) => quantity(sizeBytes, formatBytes), sort: 'sizeBytes' },
    { title: 'Processes', cell: (dump) => quantity(dump.processCount), sort: 'processCount' },
    { title: 'Added', cell: ({ createdAt }) => ago(createdAt), sort: 'createdAt', priority: 'low' },
  ],
  actions: [cancelDump, repeatDump, removeDump],
});

export const memoryAnalysesView = defineView({
  title: 'Memory analyses',
  endpoint: api.memoryAnalyses.list,
  // A dump has one analysis, and both are shown as one.
  id: (analysis) => analysis.dumpId,
  empty: {
    title: 'No dump has been analyzed',
    hint: "Each dump is scanned with your YARA rules and indicators. Volatility's output adds its processes.",
    command: IMPORT_COMMAND,
  },
  columns: [
    { title: 'Verdict', cell: (analysis) => badge(memoryBadge(analysis)), sort: 'verdict' },
    { title: 'Dump', cell: (one) => foreignText(one.fileName), sort: 'fileName', narrowest: 16 },
    {
      title: 'Summary',
      cell: (one) => text(memorySentence(one)),
      priority: 'main',
      narrowest: 20,
    },
    { title: 'Took', cell: scanTimeCell, sort: 'analysisDuration', priority: 'low' },
    { title: 'Completed', cell: (one) => ago(one.completedAt), sort: 'completedAt' },
  ],
});

const counted =
  (figure: Exclude<keyof MemorySummary, 'averageSeconds'>, note: string) =>
  (summary: MemorySummary) => ({ value: formatCount(summary[figure]), note });

export const MEMORY_COUNTERS: readonly Counter<MemorySummary>[] = [
  { label: 'Memory Dumps', rows: { tab: 'dumps' }, read: counted('dumps', 'In any state') },
  {
    label: 'Analyzing',
    rows: { tab: 'dumps', q: 'status:analyzing' },
    read: counted('analyzing', 'Being scanned now'),
  },
  {
    label: 'Completed',
    rows: { tab: 'dumps', q: 'status:completed' },
    read: counted('completed', 'With an analysis'),
  },
  {
    label: 'Exploits',
    rows: { tab: 'results', q: 'exploitDetected:true' },
    read: counted('exploits', 'Malicious dumps'),
  },
  {
    label: 'Malware Procs',
    rows: { tab: 'results', q: 'verdict:(malicious or suspicious)' },
    read: counted('maliciousProcesses', 'Flagged processes'),
  },
  {
    label: 'Avg Analysis',
    rows: { tab: 'results', sort: '-analysisDuration' },
    read: ({ averageSeconds }) =>
      averageSeconds === null
        ? { value: NO_VALUE, note: 'Nothing scanned yet' }
        : { value: inSeconds(averageSeconds), note: 'Of the built-in scan' },
  },
];
