import { defineMigration } from '../../platform/database/migration';

export const backupMigrations = [
  defineMigration(90, 'backups', async (schema) => {
    await schema.createTable('backups', {
      rows: 'install-wide',
      columns: { file: 'text', kind: 'text', createdAt: 'text', size: 'bigint' },
    });
    await schema.createTable('backup_schedule', {
      rows: 'install-wide',
      columns: {
        every: 'text',
        at: 'text',
        timeZone: 'text',
        keep: 'integer',
        dueAt: 'text?',
        alerted: 'boolean',
        lastAttemptAt: 'text?',
        lastError: 'text?',
        lastSuccessAt: 'text?',
      },
    });
  }),
];
