import {
  api,
  formatBytes,
  formatCount,
  formatPercent,
  NO_VALUE,
  pluralise,
  type AnalysisStatus,
  type MalwareAnalysis,
  type MalwareSummary,
} from '@parapet/core';
import { ago, badge, quantity, text, type Badge } from './cell';
import type { Counter } from './counter';
import { foreignText, revealed, VERDICT_BADGES, withoutVerdict } from './report-parts';
import { defineView, type RowAction } from './view';

const STATUS_BADGES: Record<AnalysisStatus, Badge> = {
  pending: { label: 'Pending', tone: 'neutral' },
  analyzing: { label: 'Analyzing', tone: 'info' },
  completed: { label: 'Completed', tone: 'neutral' },
  failed: { label: 'Failed', tone: 'critical' },
};

export const sampleBadge = ({ verdict, status }: MalwareAnalysis): Badge =>
  verdict ? VERDICT_BADGES[verdict] : STATUS_BADGES[status];

export const sampleSentence = ({ error, summary }: MalwareAnalysis): string =>
  withoutVerdict(error ?? summary);

export const analysisHasEnded = ({ status }: MalwareAnalysis): boolean =>
  status === 'completed' || status === 'failed';

export const repeatAnalysis: RowAction<MalwareAnalysis> = {
  label: 'Analyze Again',
  short: 'Again',
  key: 'a',
  endpoint: api.malwareAnalyses.repeat,
  applies: (analysis) => analysis.stored && analysisHasEnded(analysis) && !analysis.detonated,
  async run(client, { id, fileName }) {
    await client.call(api.malwareAnalyses.repeat, { params: { id }, body: {} });
    return `Analyzing ${revealed(fileName)} again`;
  },
};

export const removeAnalysis: RowAction<MalwareAnalysis> = {
  label: 'Delete',
  key: 'd',
  endpoint: api.malwareAnalyses.remove,
  confirm: ({ fileName }) =>
    `Delete the analysis of ${revealed(fileName)}? The sample goes too, unless something else needs it. Alerts stay.`,
  async run(client, { id, fileName }) {
    await client.call(api.malwareAnalyses.remove, { params: { id } });
    return `Deleted the analysis of ${revealed(fileName)}`;
  },
};

export const malwareAnalysesView = defineView({
  title: 'Analyses',
  endpoint: api.malwareAnalyses.list,
  id: (analysis) => analysis.id,
  empty: {
    title: 'No file has been analyzed',
    hint: 'Bring a program, document, mail or archive. It is read, and never run.',
    command: 'parapet import --as sample invoice.docm',
  },
  columns: [
    { title: 'Verdict', cell: (analysis) => badge(sampleBadge(analysis)), sort: 'verdict' },
    { title: 'File', cell: (one) => foreignText(one.fileName), sort: 'fileName', narrowest: 16 },
    {
      title: 'Summary',
      cell: (analysis) => text(sampleSentence(analysis)),
      priority: 'main',
      narrowest: 20,
    },
    { title: 'Type', cell: ({ typeName }) => text(typeName), sort: 'typeName', priority: 'low' },
    {
      title: 'Size',
      cell: (one) => quantity(one.size, formatBytes),
      sort: 'size',
      priority: 'low',
    },
    { title: 'By', cell: (one) => text(one.environment), sort: 'environment', priority: 'low' },
    { title: 'Started', cell: ({ startTime }) => ago(startTime), sort: 'startTime' },
  ],
  actions: [repeatAnalysis, removeAnalysis],
});

export const MALWARE_COUNTERS: readonly Counter<MalwareSummary>[] = [
  {
    label: 'Sandboxes',
    rows: { tab: 'environments' },
    read: ({ sandboxes }) => ({ value: formatCount(sandboxes), note: 'With the built-in one' }),
  },
  {
    label: 'Active',
    rows: { tab: 'environments', q: 'status:(running or analyzing)' },
    read: ({ active }) => ({ value: formatCount(active), note: 'Ready or at work' }),
  },
  {
    label: 'Analyses',
    rows: { tab: 'results' },
    read: ({ analyses, inconclusive }) => ({
      value: formatCount(analyses),
      note: inconclusive > 0 ? `${formatCount(inconclusive)} inconclusive` : 'All that are stored',
    }),
  },
  {
    label: 'Malware',
    rows: { tab: 'results', q: 'verdict:malicious' },
    read: ({ malware }) => ({ value: formatCount(malware), note: 'Found malicious' }),
  },
  {
    label: 'Accuracy',
    rows: { tab: 'results', q: 'verdict:(malicious or suspicious)' },
    read: ({ accuracy, judged }) =>
      accuracy === null
        ? { value: NO_VALUE, note: 'No alert judged yet' }
        : { value: formatPercent(accuracy * 100), note: `Of ${pluralise(judged, 'judged alert')}` },
  },
  {
    label: 'Threat Types',
    rows: { tab: 'results', q: 'threatCategory:*' },
    read: ({ threatTypes }) => ({ value: formatCount(threatTypes), note: 'Distinct categories' }),
  },
];
