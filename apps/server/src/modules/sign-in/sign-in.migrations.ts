import { defineMigration } from '../../platform/database/migration';

export const signInMigrations = [
  defineMigration(51, 'sign-in', async (schema) => {
    await schema.createTable('login_attempts', {
      rows: 'owned',
      columns: {
        userId: 'text?',
        username: 'text',
        nameKey: 'text',
        ipAddress: 'text',
        sender: 'text',
        network: 'text',
        userAgent: 'text',
        device: 'text',
        country: 'text?',
        timestamp: 'text',
        method: 'text',
        success: 'boolean',
        reason: 'text?',
      },
      indices: [
        { name: 'by_time', columns: ['organisationId', 'timestamp', 'id'] },
        { name: 'by_name', columns: ['nameKey', 'success', 'timestamp'] },
        { name: 'by_sender', columns: ['sender', 'timestamp'] },
      ],
    });
    await schema.createTable('qr_challenges', {
      rows: 'install-wide',
      columns: {
        username: 'text',
        tokenHash: 'text',
        approvalHash: 'text',
        shortCode: 'text',
        wrongCodes: 'integer',
        state: 'text',
        secondFactor: 'boolean',
        approvedAs: 'text?',
        ipAddress: 'text',
        sender: 'text',
        userAgent: 'text',
        expiresAt: 'text',
      },
      indices: [
        { name: 'token', columns: ['tokenHash'], unique: true },
        { name: 'approval', columns: ['approvalHash'], unique: true },
        { name: 'by_sender', columns: ['sender', 'expiresAt'] },
      ],
    });
  }),
];
