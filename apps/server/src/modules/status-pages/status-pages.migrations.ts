import { defineMigration } from '../../platform/database/migration';

export const statusPageMigrations = [
  defineMigration(45, 'status-pages', (schema) =>
    schema.createTable('status_pages', {
      rows: 'owned',
      columns: {
        name: 'text',
        title: 'text',
        description: 'text',
        notice: 'text',
        published: 'boolean',
        showGrades: 'boolean',
        groups: 'text',
        publicNames: 'text',
        createdAt: 'text',
      },
      indices: [{ name: 'by_name', columns: ['name'], unique: true }],
    }),
  ),
];
