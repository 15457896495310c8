import { defineMigration } from '../database/migration';

export const accessMigrations = [
  defineMigration(1, 'access', async (schema) => {
    await schema.createTable('organisations', {
      rows: 'install-wide',
      columns: {
        name: 'text',
        nameKey: 'text',
        operator: 'boolean',
        privateRanges: 'text',
        createdAt: 'text',
      },
      indices: [
        { name: 'name', columns: ['nameKey'], unique: true },
        { name: 'one_operator', columns: ['operator'], unique: true, where: '"operator"' },
      ],
    });
    await schema.createTable('users', {
      rows: 'owned',
      columns: {
        name: 'text',
        nameKey: 'text',
        role: 'text',
        clearance: 'text',
        title: 'text?',
        organisationRoles: 'text',
        status: 'text',
        externalId: 'text?',
        totp: 'boolean',
        passkeys: 'integer',
        passwordHash: 'text?',
        passwordIsStrong: 'boolean',
        passwordSetAt: 'text?',
        invitationHash: 'text?',
        invitationExpiresAt: 'text?',
        lastLogin: 'text?',
        createdAt: 'text',
      },
      indices: [
        { name: 'name', columns: ['nameKey'], unique: true },
        { name: 'external', columns: ['externalId'], unique: true },
      ],
    });
    await schema.createTable('sessions', {
      rows: 'owned',
      columns: {
        userId: 'text',
        secretHash: 'text',
        ipAddress: 'text',
        userAgent: 'text',
        device: 'text',
        country: 'text?',
        username: 'text',
        method: 'text',
        secondFactor: 'boolean',
        riskScore: 'integer',
        riskSignals: 'text',
        loginTime: 'text',
        lastActivity: 'text',
        expiresAt: 'text',
      },
      belongsTo: { userId: 'users' },
      indices: [{ name: 'secret', columns: ['secretHash'], unique: true }],
    });
    await schema.createTable('tokens', {
      rows: 'owned',
      columns: {
        name: 'text',
        role: 'text',
        clearance: 'text',
        secretHash: 'text',
        createdBy: 'text',
        createdAt: 'text',
        expiresAt: 'text?',
        lastUsedAt: 'text?',
      },
      indices: [{ name: 'secret', columns: ['secretHash'], unique: true }],
    });
  }),
];
