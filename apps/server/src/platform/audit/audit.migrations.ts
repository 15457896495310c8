import { defineMigration } from '../database/migration';

export const auditMigrations = [
  defineMigration(2, 'audit', (schema) =>
    schema.createTable('audit_records', {
      rows: 'owned',
      columns: {
        at: 'text',
        actor: 'text',
        actorId: 'text?',
        action: 'text',
        targetId: 'text?',
        target: 'text?',
        ipAddress: 'text?',
        details: 'text',
      },
      indices: [{ name: 'by_time', columns: ['organisationId', 'at', 'id'] }],
    }),
  ),
];
