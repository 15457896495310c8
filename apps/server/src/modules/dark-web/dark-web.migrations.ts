import { defineMigration } from '../../platform/database/migration';

export const darkWebMigrations = [
  defineMigration(110, 'dark-web', async (schema) => {
    await schema.createTable('leak_notices', {
      rows: 'shareable',
      columns: {
        originId: 'text',
        source: 'text',
        identity: 'text',
        type: 'text',
        title: 'text',
        description: 'text',
        domain: 'text?',
        group: 'text?',
        dataClasses: 'text',
        accounts: 'double precision?',
        verified: 'boolean?',
        discoveredAt: 'text',
        deliveredAt: 'text',
      },
      indices: [
        { name: 'by_identity', columns: ['identity'] },
        { name: 'by_time', columns: ['discoveredAt', 'id'] },
        { name: 'by_delivery', columns: ['deliveredAt'] },
      ],
    });
    await schema.createTable('watched_terms', {
      rows: 'owned',
      columns: { kind: 'text', term: 'text', key: 'text', addedBy: 'text', addedAt: 'text' },
      indices: [{ name: 'once', columns: ['organisationId', 'kind', 'key'], unique: true }],
    });
    await schema.createTable('leak_matches', {
      rows: 'owned',
      columns: {
        noticeId: 'text',
        termId: 'text',
        term: 'text',
        asVictim: 'boolean',
        riskLevel: 'text',
      },
      belongsTo: { noticeId: 'leak_notices', termId: 'watched_terms' },
      indices: [
        { name: 'once', columns: ['noticeId', 'termId'], unique: true },
        { name: 'by_term', columns: ['termId'] },
      ],
    });
  }),
];
