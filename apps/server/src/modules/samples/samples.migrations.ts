import { defineMigration } from '../../platform/database/migration';

export const sampleMigrations = [
  defineMigration(220, 'malware-analyses', async (schema) => {
    await schema.createTable('malware_analyses', {
      rows: 'owned',
      columns: {
        classification: 'text',
        fileName: 'text',
        sha256: 'text?',
        size: 'bigint?',
        typeName: 'text?',
        evidenceId: 'text?',
        sealedPassword: 'text?',
        environment: 'text',
        environmentId: 'text?',
        detonated: 'boolean',
        reportDigest: 'text?',
        rulesVersion: 'text?',
        indicatorsVersion: 'integer?',
        status: 'text',
        error: 'text?',
        verdict: 'text?',
        summary: 'text',
        malicious: 'boolean',
        confidence: 'double precision?',
        threatCategory: 'text',
        findings: 'text',
        fileCount: 'integer',
        alertId: 'text?',
        submittedBy: 'text',
        startTime: 'text',
        endTime: 'text?',
        askedAt: 'text',
      },
      indices: [
        { name: 'by_file', columns: ['organisationId', 'sha256'] },
        { name: 'by_start', columns: ['organisationId', 'startTime'] },
      ],
    });
    await schema.createTable('malware_results', {
      rows: 'owned',
      columns: {
        classification: 'text',
        hashes: 'text',
        files: 'text',
        reasons: 'text',
        steps: 'text',
        findings: 'text',
      },
      belongsTo: { id: 'malware_analyses' },
    });
  }),
];
