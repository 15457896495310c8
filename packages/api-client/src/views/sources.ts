import {
  api,
  formatDuration,
  MINUTE,
  pluralise,
  SOURCE_KIND_LABELS,
  type Source,
  type SourceKindId,
  type SourceStatus,
} from '@parapet/core';
import { ago, badge, code, quantity, text, type Badge, type Cell } from './cell';
import { confidenceCell, tlpLabel } from './indicators';
import { defineView, type RowAction } from './view';

const STATUS_BADGES: Record<SourceStatus, Badge> = {
  off: { label: 'Off', tone: 'neutral' },
  fetching: { label: 'Fetching', tone: 'info' },
  healthy: { label: 'Healthy', tone: 'good' },
  stale: { label: 'Stale', tone: 'medium' },
  failing: { label: 'Failing', tone: 'critical' },
};

function sourceBadge({ status, stale }: Source): Badge {
  const { label, tone } = STATUS_BADGES[status];
  return { label: stale && status !== 'stale' ? `${label}, stale` : label, tone };
}

const kindCell = ({ kind, preset }: Source): Cell =>
  text(preset ? 'Preset' : (SOURCE_KIND_LABELS[kind as SourceKindId] ?? kind));

const nextRunCell = ({ status, nextRunAt }: Source): Cell =>
  ago(status === 'fetching' ? null : nextRunAt);

/** Of a source's panel, in every client. */
export function sourceFacts(source: Source): Record<string, Cell> {
  const { lastLoad, tlp, expiryDays } = source;
  return {
    Status: badge(sourceBadge(source)),
    'Failures in a row': quantity(source.failures || null),
    'Last success': ago(source.lastSuccessAt),
    'Last attempt': ago(source.lastAttemptAt),
    'Next fetch': nextRunCell(source),
    'Last change': ago(lastLoad?.at),
    'Records loaded': quantity(lastLoad?.records),
    'Skipped then': quantity(lastLoad?.skipped || null),
    Kind: kindCell(source),
    URL: code(source.url),
    Format: code(source.format),
    Username: text(source.username),
    Key: text(source.hasKey ? 'Stored encrypted' : null),
    Every: text(formatDuration(source.intervalMinutes * MINUTE)),
    'Used by': text(source.organisationId ? 'This organisation' : 'Every organisation'),
    Confidence: confidenceCell(source.confidence),
    TLP: text(tlp && tlpLabel(tlp)),
    Expiry: text(expiryDays ? pluralise(expiryDays, 'day') : null),
    Tags: text(source.tags.join(', ')),
    Context: text(source.alertOnContext ? 'Opens alerts too' : null),
    Credit: text(source.credit),
  };
}

const fetchSource: RowAction<Source> = {
  label: 'Fetch now',
  short: 'Fetch',
  key: 'f',
  endpoint: api.sources.fetch,
  applies: ({ editable, enabled }) => editable && enabled,
  async run(client, { id, name }) {
    await client.call(api.sources.fetch, { params: { id } });
    return `Fetching ${name}`;
  },
};

function switchSource(enabled: boolean, state: string): RowAction<Source> {
  return {
    label: `Turn ${state}`,
    key: 'p',
    endpoint: api.sources.update,
    applies: (source) => source.editable && source.enabled !== enabled,
    async run(client, { id, name }) {
      await client.call(api.sources.update, { params: { id }, body: { enabled } });
      return `Turned ${name} ${state}`;
    },
  };
}

export const removeSource: RowAction<Source> = {
  label: 'Remove',
  key: 'd',
  endpoint: api.sources.remove,
  applies: ({ editable }) => editable,
  confirm: ({ name, organisationId }) =>
    `Remove ${name} and forget all that it brought${organisationId ? '' : ', for every organisation'}? Turning it off would keep its data.`,
  async run(client, { id, name }) {
    await client.call(api.sources.remove, { params: { id } });
    return `Removed ${name}`;
  },
};

export const sourcesView = defineView({
  title: 'Sources',
  endpoint: api.sources.list,
  id: (source) => source.id,
  empty: {
    title: 'No sources',
    hint: 'Parapet fetches nothing until an administrator turns a source on.',
    command: 'parapet source enable --recommended',
  },
  columns: [
    { title: 'Name', cell: ({ name }) => text(name), sort: 'name' },
    { title: 'Kind', cell: kindCell, sort: 'kind', priority: 'low' },
    { title: 'Status', cell: (source) => badge(sourceBadge(source)), sort: 'failures' },
    {
      title: 'Last success',
      cell: ({ lastSuccessAt }) => ago(lastSuccessAt),
      sort: 'lastSuccessAt',
    },
    { title: 'Last loaded', cell: ({ lastLoad }) => quantity(lastLoad?.records), priority: 'low' },
    { title: 'Next fetch', cell: nextRunCell, sort: 'nextRunAt', priority: 'low' },
    { title: 'Problem', cell: ({ lastError }) => text(lastError), priority: 'main' },
  ],
  actions: [fetchSource, switchSource(false, 'off'), switchSource(true, 'on'), removeSource],
});
