import { defineMigration } from '../../platform/database/migration';

const STATEMENT = { sourceId: 'text', source: 'text', receivedAt: 'text' } as const;
const BY_SOURCE = { name: 'by_source', columns: ['sourceId'] };

export const knowledgeMigrations = [
  defineMigration(105, 'knowledge', async (schema) => {
    await schema.createTable('knowledge_entities', {
      rows: 'shareable',
      columns: { ...STATEMENT, ref: 'text', says: 'text' },
      indices: [BY_SOURCE],
    });
    await schema.createTable('knowledge_relations', {
      rows: 'shareable',
      columns: { ...STATEMENT, type: 'text', fromRef: 'text', toRef: 'text', revoked: 'boolean' },
      indices: [
        BY_SOURCE,
        { name: 'by_start', columns: ['fromRef'] },
        { name: 'by_end', columns: ['toRef'] },
      ],
    });
  }),
];
