import { defineMigration } from '../../platform/database/migration';

export const sandboxMigrations = [
  defineMigration(221, 'sandboxes', async (schema) => {
    await schema.createTable('sandboxes', {
      rows: 'owned',
      columns: {
        name: 'text',
        url: 'text',
        sealedToken: 'text?',
        machines: 'text',
        note: 'text?',
        askedAt: 'text',
        lastAnswerAt: 'text?',
        lastError: 'text?',
      },
      indices: [{ name: 'by_name', columns: ['organisationId', 'name'], unique: true }],
    });
    await schema.createTable('detonations', {
      rows: 'owned',
      columns: { sandboxId: 'text', machine: 'text?', taskId: 'bigint?', startedAt: 'text' },
      belongsTo: { id: 'malware_analyses', sandboxId: 'sandboxes' },
    });
  }),
];
