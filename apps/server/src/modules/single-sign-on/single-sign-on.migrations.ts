import { defineMigration } from '../../platform/database/migration';

export const singleSignOnMigrations = [
  defineMigration(70, 'single-sign-on', async (schema) => {
    await schema.createTable('identity_providers', {
      rows: 'install-wide',
      columns: { settings: 'text', sealedSecret: 'text' },
    });
    await schema.createTable('single_sign_on_trips', {
      rows: 'install-wide',
      columns: {
        stateHash: 'text',
        browserHash: 'text',
        next: 'text',
        sealedApproval: 'text?',
        used: 'boolean',
        sender: 'text',
        expiresAt: 'text',
      },
      indices: [
        { name: 'state', columns: ['stateHash'], unique: true },
        { name: 'by_sender', columns: ['sender', 'expiresAt'] },
      ],
    });
  }),
];
