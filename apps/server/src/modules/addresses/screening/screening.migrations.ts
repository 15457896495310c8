import { defineMigration } from '../../../platform/database/migration';

export const screeningMigrations = [
  defineMigration(205, 'address-labels', (schema) =>
    schema.createTable('address_labels', {
      rows: 'owned',
      columns: {
        address: 'text',
        key: 'text',
        kind: 'text',
        name: 'text',
        addedBy: 'text',
        addedAt: 'text',
      },
      indices: [{ name: 'once', columns: ['key', 'organisationId'], unique: true }],
    }),
  ),
];
