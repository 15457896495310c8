import { defineMigration } from '../../platform/database/migration';

export const explorerMigrations = [
  defineMigration(200, 'explorers', (schema) =>
    schema.createTable('explorers', {
      rows: 'install-wide',
      columns: {
        kind: 'text',
        network: 'text',
        url: 'text',
        sealedKey: 'text?',
        hosted: 'boolean',
        automatic: 'boolean',
        lastAnswerAt: 'text?',
        lastError: 'text?',
      },
      indices: [{ name: 'chain', columns: ['kind', 'network'], unique: true }],
    }),
  ),
];
