import { defineMigration } from '../../platform/database/migration';

const VERSIONED = {
  version: 'integer',
  endVersion: 'integer?',
  type: 'text',
  ioc: 'text',
} as const;
const BY_VALUE_AND_VERSION = [
  { name: 'by_value', columns: ['ioc'] },
  { name: 'by_version', columns: ['version'] },
  { name: 'by_end', columns: ['endVersion'], where: '"endVersion" IS NOT NULL' },
];
// After the columns that order a list, because a scope says "mine or shared", which needs no order.
const VISIBILITY = ['organisationId', 'version', 'endVersion', 'shadowedBy'];

export const indicatorMigrations = [
  defineMigration(30, 'indicators', async (schema) => {
    await schema.createTable('indicator_version', {
      rows: 'install-wide',
      columns: { version: 'integer' },
    });
    await schema.createTable('indicator_claims', {
      rows: 'shareable',
      columns: {
        ...VERSIONED,
        sourceId: 'text',
        source: 'text',
        ref: 'text',
        about: 'text',
        claimedAt: 'text',
        loadedIn: 'integer',
        says: 'text',
      },
      indices: [
        ...BY_VALUE_AND_VERSION,
        { name: 'by_source', columns: ['sourceId', 'loadedIn'] },
        { name: 'by_ref', columns: ['ref'], where: "ref <> ''" },
        { name: 'by_report', columns: ['about'], where: "about <> ''" },
        { name: 'wallets', columns: ['source'], where: "type = 'wallet'" },
      ],
    });
    await schema.createTable('indicators', {
      rows: 'shareable',
      columns: {
        ...VERSIONED,
        status: 'text',
        malicious: 'boolean',
        confidence: 'double precision',
        tlp: 'text?',
        group: 'text?',
        firstSeen: 'text',
        lastSeen: 'text',
        shadowedBy: 'text',
        changesAt: 'text?',
        tags: 'text',
        sources: 'text',
      },
      indices: [
        ...BY_VALUE_AND_VERSION,
        { name: 'by_time', columns: ['lastSeen', 'id', ...VISIBILITY] },
        { name: 'figures', columns: ['type', 'malicious', 'confidence', ...VISIBILITY] },
        { name: 'by_change', columns: ['changesAt'] },
      ],
    });
    await schema.createTable('indicator_sightings', {
      rows: 'owned',
      columns: {
        classification: 'text',
        ioc: 'text',
        count: 'double precision',
        untold: 'double precision',
        firstUntold: 'text?',
        firstSeen: 'text',
        lastSeen: 'text',
      },
      indices: [
        { name: 'one_a_value', columns: ['ioc', 'organisationId', 'classification'], unique: true },
      ],
    });
  }),
  defineMigration(31, 'indicator-quality', async (schema) => {
    await schema.createTable('indicator_marks', {
      rows: 'owned',
      columns: {
        type: 'text',
        ioc: 'text',
        kind: 'text',
        note: 'text',
        markedBy: 'text',
        markedAt: 'text',
      },
      indices: [{ name: 'one_a_value', columns: ['organisationId', 'ioc'], unique: true }],
    });
    await schema.createTable('warning_lists', {
      rows: 'shareable',
      columns: {
        sourceId: 'text',
        source: 'text',
        name: 'text',
        description: 'text',
        size: 'integer',
        updatedAt: 'text',
      },
    });
    await schema.createTable('warning_list_values', {
      rows: 'install-wide',
      columns: { content: 'text' },
      belongsTo: { id: 'warning_lists' },
    });
  }),
];
