import { defineMigration } from '../../platform/database/migration';

export const sourceMigrations = [
  defineMigration(100, 'sources', (schema) =>
    schema.createTable('sources', {
      rows: 'shareable',
      columns: {
        name: 'text',
        kind: 'text',
        preset: 'text?',
        url: 'text',
        format: 'text?',
        username: 'text?',
        sealedKey: 'text?',
        enabled: 'boolean',
        intervalMinutes: 'integer',
        timeoutSeconds: 'integer',
        confidence: 'double precision?',
        tlp: 'text?',
        expiryDays: 'integer?',
        tags: 'text',
        alertOnContext: 'boolean',
        revision: 'integer',
        cursor: 'text?',
        fetching: 'boolean',
        nextRunAt: 'text?',
        notBefore: 'text?',
        lastAttemptAt: 'text?',
        lastSuccessAt: 'text?',
        lastError: 'text?',
        failures: 'integer',
        lastLoad: 'text?',
        createdAt: 'text',
      },
      indices: [{ name: 'due', columns: ['nextRunAt'] }],
    }),
  ),
];
