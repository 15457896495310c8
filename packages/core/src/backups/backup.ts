import { z } from 'zod';
import { defineEndpoint, defineList } from '../api/endpoint';
import { idSchema, timeSchema } from '../api/values';

export const DEMO_HAS_NO_BACKUPS = 'Demo mode has no backups';

export const BACKUP_KINDS = ['scheduled', 'manual', 'upgrade'] as const;
export type BackupKind = (typeof BACKUP_KINDS)[number];

export const backupSchema = z
  .object({
    id: idSchema,
    file: z.string().describe('Its name in the backup folder'),
    kind: z.enum(BACKUP_KINDS),
    createdAt: timeSchema,
    size: z.number(),
  })
  .meta({ id: 'Backup' });
export type Backup = z.infer<typeof backupSchema>;

export const BACKUP_INTERVALS = ['off', '1h', '6h', '12h', '1d', '7d'] as const;
export type BackupInterval = (typeof BACKUP_INTERVALS)[number];

const MAX_KEPT = 1000;
const KEPT = `Must be a whole number from 1 to ${MAX_KEPT}`;

const scheduleSchema = z.object({
  every: z.enum(BACKUP_INTERVALS, { error: `Must be one of ${BACKUP_INTERVALS.join(', ')}` }),
  at: z
    .string()
    .regex(/^([01]?\d|2[0-3]):[0-5]\d$/, 'Must be a time of day, such as 03:00')
    .describe('Shorter intervals count from it; weekly backups are made on Sundays'),
  timeZone: z.string().trim().max(64),
  keep: z
    .number({ error: KEPT })
    .int(KEPT)
    .min(1, KEPT)
    .max(MAX_KEPT, KEPT)
    .describe('This many scheduled backups are kept, and as many manual ones'),
});
export type BackupSchedule = z.infer<typeof scheduleSchema>;

export const backupStatusSchema = scheduleSchema
  .extend({
    folder: z.string().describe('On the server; PARAPET_BACKUP_DIR sets it'),
    folderError: z.string().nullable().describe('Why it cannot be read, and so the list is stale'),
    keyIncluded: z.boolean().describe('False when the key comes from PARAPET_SECRET_KEY'),
    running: z.boolean(),
    dueAt: timeSchema.nullable().describe('Of the next scheduled backup; past when it is overdue'),
    lastAttemptAt: timeSchema.nullable(),
    lastError: z.string().nullable().describe('Null when the last attempt succeeded'),
    lastSuccessAt: timeSchema.nullable(),
  })
  .meta({ id: 'BackupStatus' });
export type BackupStatus = z.infer<typeof backupStatusSchema>;

/** A backup holds every organisation's data, and the key. */
const HOLDS_EVERYTHING = { access: 'operator', proof: 'recent' } as const;

export const backupEndpoints = {
  list: defineList({
    path: '/api/backups',
    summary: 'The backups in the backup folder',
    access: 'operator',
    item: backupSchema,
    fields: { file: 'text', kind: BACKUP_KINDS, createdAt: 'time', size: 'number' },
    defaultSort: '-createdAt',
  }),
  start: defineEndpoint({
    method: 'POST',
    path: '/api/backups',
    summary: 'Start a backup into the backup folder; the schedule shows how it ends',
    access: 'operator',
    proof: 'direct',
    status: 202,
    response: backupStatusSchema,
  }),
  take: defineEndpoint({
    method: 'POST',
    path: '/api/backups/archive',
    summary: 'Make a backup and send it, keeping no copy',
    ...HOLDS_EVERYTHING,
    download: 'application/gzip',
  }),
  get: defineEndpoint({
    method: 'GET',
    path: '/api/backups/:id',
    summary: 'One backup; it answers only a caller who may download it',
    ...HOLDS_EVERYTHING,
    response: backupSchema,
  }),
  download: defineEndpoint({
    method: 'GET',
    path: '/api/backups/:id/archive',
    summary: 'Download a backup from the backup folder',
    ...HOLDS_EVERYTHING,
    download: 'application/gzip',
  }),
  status: defineEndpoint({
    method: 'GET',
    path: '/api/backup-schedule',
    summary: 'When backups are made, and how the last one ended',
    access: 'operator',
    response: backupStatusSchema,
  }),
  schedule: defineEndpoint({
    method: 'PATCH',
    path: '/api/backup-schedule',
    summary: 'Change when backups are made, and how many are kept',
    access: 'operator',
    proof: 'direct',
    body: scheduleSchema.partial(),
    response: backupStatusSchema,
  }),
};
