import { defineMigration } from '../../platform/database/migration';

export const memoryMigrations = [
  defineMigration(230, 'memory', async (schema) => {
    await schema.createTable('memory_dumps', {
      rows: 'owned',
      columns: {
        classification: 'text',
        fileName: 'text',
        status: 'text',
        error: 'text?',
        format: 'text?',
        operatingSystem: 'text?',
        architecture: 'text?',
        profile: 'text?',
        sizeBytes: 'bigint?',
        received: 'bigint',
        fingerprint: 'text?',
        sha256: 'text?',
        evidenceId: 'text?',
        nameInFolder: 'text?',
        processCount: 'integer?',
        source: 'text',
        analysisId: 'text?',
        verdict: 'text?',
        custody: 'text',
        createdAt: 'text',
        updatedAt: 'text',
      },
      indices: [{ name: 'by_status', columns: ['status'] }],
    });
    await schema.createTable('memory_analyses', {
      rows: 'owned',
      columns: {
        classification: 'text',
        dumpId: 'text',
        fileName: 'text',
        verdict: 'text',
        summary: 'text',
        exploitDetected: 'boolean',
        maliciousProcessCount: 'integer',
        scanned: 'text?',
        machine: 'text?',
        command: 'text?',
        alertId: 'text?',
        analysisDuration: 'double precision?',
        completedAt: 'text',
      },
      belongsTo: { dumpId: 'memory_dumps' },
      indices: [{ name: 'one_a_dump', columns: ['dumpId'], unique: true }],
    });
    await schema.createTable('memory_attachments', {
      rows: 'owned',
      columns: {
        dumpId: 'text',
        plugin: 'text',
        records: 'integer',
        name: 'text',
        sha256: 'text',
        evidenceId: 'text',
      },
      belongsTo: { dumpId: 'memory_dumps' },
      indices: [{ name: 'by_dump', columns: ['dumpId'] }],
    });
  }),
];
