import { defineMigration } from '../database/migration';

export const auditMigrations = [
  defineMigration(2, 'audit', async (schema) => {
    await schema.createTable('audit_records', {
      rows: 'owned',
      columns: {
        sequence: 'bigint',
        at: 'text',
        actor: 'text',
        actorId: 'text?',
        action: 'text',
        targetId: 'text?',
        target: 'text?',
        ipAddress: 'text?',
        details: 'text',
        reportedByClient: 'boolean',
        hash: 'text',
      },
      indices: [
        { name: 'by_time', columns: ['organisationId', 'at', 'id'] },
        { name: 'in_chain', columns: ['organisationId', 'sequence'], unique: true },
      ],
    });
    await schema.createTable('audit_chains', {
      rows: 'owned',
      columns: {
        prunedSequence: 'bigint',
        prunedHash: 'text',
        lastSequence: 'bigint',
        lastHash: 'text',
        brokenAt: 'bigint?',
        keyId: 'text',
        seal: 'text',
      },
    });
  }),
];
