import { api, formatBytes, importHasEnded, type Import } from '@parapet/core';
import { ago, badge, quantity, text, type Badge } from './cell';
import { defineView, type RowAction } from './view';

export const IMPORT_STATUS_BADGES: Record<Import['status'], Badge> = {
  queued: { label: 'Queued', tone: 'neutral' },
  running: { label: 'Reading', tone: 'info' },
  done: { label: 'Done', tone: 'good' },
  failed: { label: 'Failed', tone: 'critical' },
  cancelled: { label: 'Cancelled', tone: 'neutral' },
};

const onceDone = (entry: Import, count: number): number | null =>
  entry.status === 'done' ? count : null;

export const cancelImport: RowAction<Import> = {
  label: 'Cancel',
  key: 'x',
  endpoint: api.imports.cancel,
  applies: (entry) => !importHasEnded(entry),
  async run(client, { id, file }) {
    await client.call(api.imports.cancel, { params: { id } });
    return `Cancelled ${file}`;
  },
};

export const importsView = defineView({
  title: 'Imports',
  endpoint: api.imports.list,
  id: (entry) => entry.id,
  empty: {
    title: 'Nothing imported yet',
    hint: 'Logs and indicator lists are read, stored as evidence and matched against each other.',
    command: 'parapet import access.log bad-addresses.txt',
  },
  columns: [
    { title: 'File', cell: (entry) => text(entry.file), sort: 'file', priority: 'main' },
    { title: 'Format', cell: (entry) => text(entry.format), sort: 'format' },
    { title: 'Status', cell: (entry) => badge(IMPORT_STATUS_BADGES[entry.status]), sort: 'status' },
    {
      title: 'Size',
      cell: ({ size }) => quantity(size, formatBytes),
      sort: 'size',
      priority: 'low',
    },
    {
      title: 'Records',
      cell: (entry) => quantity(onceDone(entry, entry.records)),
      sort: 'records',
    },
    {
      title: 'Skipped',
      cell: (entry) => quantity(onceDone(entry, entry.skipped)),
      sort: 'skipped',
    },
    { title: 'Alerts', cell: (entry) => quantity(onceDone(entry, entry.alerts)), sort: 'alerts' },
    { title: 'When', cell: (entry) => ago(entry.createdAt), sort: 'createdAt', priority: 'low' },
  ],
  actions: [cancelImport],
});
