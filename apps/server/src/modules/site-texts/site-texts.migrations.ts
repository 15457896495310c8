import { defineMigration } from '../../platform/database/migration';

export const siteTextMigrations = [
  defineMigration(60, 'site-texts', (schema) =>
    schema.createTable('site_texts', {
      rows: 'install-wide',
      columns: { content: 'text?', version: 'integer', updatedAt: 'text', updatedBy: 'text' },
    }),
  ),
];
