import { defineMigration } from '../../platform/database/migration';

export const websiteMigrations = [
  defineMigration(40, 'websites', async (schema) => {
    await schema.createTable('websites', {
      rows: 'owned',
      columns: {
        classification: 'text',
        url: 'text',
        name: 'text',
        description: 'text',
        monitoringEnabled: 'boolean',
        sslMonitoring: 'boolean',
        securityScanning: 'boolean',
        alertsEnabled: 'boolean',
        uptimeThreshold: 'double precision',
        checkInterval: 'integer',
        failuresBeforeAlert: 'integer',
        createdAt: 'text',
        revision: 'integer',
        nextCheckAt: 'text?',
        leasedUntil: 'text?',
        status: 'text',
        consecutiveFailures: 'integer',
        lastCheckedAt: 'text?',
        responseTime: 'integer?',
        statusCode: 'integer?',
        errorMessage: 'text?',
        upMs: 'integer',
        downMs: 'integer',
        outageAlerted: 'boolean',
        certificateCheckedAt: 'text?',
        certificateExpiresAt: 'text?',
        certificateProblem: 'text?',
        certificateAlerted: 'text?',
        securityCheckedAt: 'text?',
        securityScore: 'integer?',
        recentChecks: 'text',
        uptimeSpans: 'text',
      },
      indices: [
        { name: 'by_due_time', columns: ['nextCheckAt'] },
        // Holds all that the dashboard's figures need, so that they never read the wide rows.
        {
          name: 'figures',
          columns: [
            'organisationId',
            'status',
            'classification',
            'lastCheckedAt',
            'upMs',
            'downMs',
          ],
        },
      ],
    });
    await schema.createTable('monitoring_logs', {
      rows: 'owned',
      columns: {
        classification: 'text',
        websiteId: 'text',
        websiteName: 'text',
        checkType: 'text',
        status: 'text',
        checkedAt: 'text',
        responseTime: 'integer?',
        statusCode: 'integer?',
        securityScore: 'integer?',
        errorMessage: 'text?',
        findings: 'text',
      },
      belongsTo: { websiteId: 'websites' },
      indices: [
        { name: 'by_website', columns: ['websiteId', 'checkedAt', 'id'] },
        { name: 'by_time', columns: ['checkedAt', 'id'] },
      ],
    });
  }),
];
