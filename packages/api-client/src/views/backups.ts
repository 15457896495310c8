import {
  api,
  formatBytes,
  type BackupInterval,
  type BackupKind,
  type BackupStatus,
} from '@parapet/core';
import { ago, badge, code, quantity, text, time, type Badge, type Cell } from './cell';
import { defineView } from './view';

const KIND_LABELS: Record<BackupKind, string> = {
  scheduled: 'Scheduled',
  manual: 'Manual',
  upgrade: 'Before an upgrade',
};

export const BACKUP_INTERVAL_LABELS: Record<BackupInterval, string> = {
  off: 'Off',
  '1h': 'Every hour',
  '6h': 'Every 6 hours',
  '12h': 'Every 12 hours',
  '1d': 'Every day',
  '7d': 'Every Sunday',
};

export const backupsView = defineView({
  title: 'Backups',
  endpoint: api.backups.list,
  id: (backup) => backup.id,
  empty: {
    title: 'No backups in the folder',
    hint: 'Back up now, or set a schedule.',
    command: 'parapet backup schedule --every 1d',
  },
  columns: [
    { title: 'File', cell: ({ file }) => code(file), sort: 'file', priority: 'main' },
    { title: 'Kind', cell: ({ kind }) => text(KIND_LABELS[kind]), sort: 'kind', priority: 'low' },
    { title: 'Size', cell: ({ size }) => quantity(size, formatBytes), sort: 'size' },
    { title: 'Made', cell: ({ createdAt }) => ago(createdAt), sort: 'createdAt' },
  ],
});

function lastResult({ running, lastError, lastAttemptAt }: BackupStatus): Badge {
  if (running) return { label: 'Running', tone: 'info' };
  if (lastError) return { label: 'Failed', tone: 'critical' };
  return lastAttemptAt
    ? { label: 'Succeeded', tone: 'good' }
    : { label: 'None yet', tone: 'neutral' };
}

function describeSchedule({ every, at, timeZone }: BackupStatus): string {
  const label = BACKUP_INTERVAL_LABELS[every];
  if (every === 'off') return label;
  return `${label}${every.endsWith('h') ? ', counting from' : ' at'} ${at} ${timeZone}`;
}

export function backupFacts(status: BackupStatus): Record<string, Cell> {
  return {
    'Last result': badge(lastResult(status)),
    'Last failure': ago(status.lastError && status.lastAttemptAt),
    'Last success': ago(status.lastSuccessAt),
    Schedule: text(describeSchedule(status)),
    'Next due': time(status.dueAt),
    Kept: quantity(status.keep),
    Folder: code(status.folder),
    Key: text(
      status.keyIncluded
        ? 'In each backup, so guard them as you do the server'
        : 'Not in the backups. Keep PARAPET_SECRET_KEY safe: restored data does not start without it',
    ),
  };
}
