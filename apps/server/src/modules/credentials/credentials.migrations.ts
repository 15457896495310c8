import { defineMigration } from '../../platform/database/migration';

export const credentialMigrations = [
  defineMigration(50, 'credentials', async (schema) => {
    const ofUser = { rows: 'owned' as const, belongsTo: { userId: 'users' } };
    await schema.createTable('passkeys', {
      ...ofUser,
      columns: {
        userId: 'text',
        name: 'text',
        credentialId: 'text',
        publicKey: 'text',
        counter: 'bigint',
        createdAt: 'text',
        lastUsedAt: 'text?',
      },
      indices: [{ name: 'credential', columns: ['credentialId'], unique: true }],
    });
    await schema.createTable('totp_secrets', {
      ...ofUser,
      columns: { userId: 'text', sealedSecret: 'text', lastStep: 'bigint' },
      indices: [{ name: 'user', columns: ['userId'], unique: true }],
    });
    await schema.createTable('recovery_codes', {
      ...ofUser,
      columns: { userId: 'text', signature: 'text' },
      indices: [{ name: 'user', columns: ['userId'] }],
    });
  }),
];
