import { defineMigration } from '../../platform/database/migration';

export const indicatorMigrations = [
  defineMigration(30, 'indicators', async (schema) => {
    await schema.createTable('indicator_lists', {
      rows: 'shareable',
      columns: { version: 'integer', name: 'text', added: 'integer', wallets: 'integer' },
      indices: [{ name: 'by_version', columns: ['version'], unique: true }],
    });
    await schema.createTable('indicator_claims', {
      rows: 'shareable',
      columns: {
        version: 'integer',
        isFirst: 'boolean',
        type: 'text',
        ioc: 'text',
        source: 'text',
        note: 'text',
        topics: 'text',
        firstSeen: 'text',
      },
      indices: [
        { name: 'one_a_source', columns: ['organisationId', 'ioc', 'source'], unique: true },
        {
          // To a unique index, no two nulls are equal.
          name: 'one_a_shared_source',
          columns: ['ioc', 'source'],
          unique: true,
          where: '"organisationId" IS NULL',
        },
        // The organisation comes late: a scope says "mine or shared", which would need a sort.
        { name: 'by_time', columns: ['isFirst', 'firstSeen', 'id', 'organisationId', 'version'] },
        { name: 'by_version', columns: ['version'] },
      ],
    });
  }),
];
