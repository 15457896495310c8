import { defineMigration } from '../database/migration';

export const jobMigrations = [
  defineMigration(3, 'jobs', (schema) =>
    schema.createTable('jobs', {
      rows: 'owned',
      columns: {
        kind: 'text',
        key: 'text?',
        payload: 'text',
        actor: 'text',
        clearance: 'text',
        status: 'text',
        attempts: 'integer',
        error: 'text?',
        runAt: 'text',
        createdAt: 'text',
        finishedAt: 'text?',
      },
      indices: [
        { name: 'due', columns: ['status', 'runAt'] },
        {
          name: 'one_waiting',
          columns: ['organisationId', 'kind', 'key'],
          unique: true,
          where: `"status" = 'queued' AND "attempts" = 0`,
        },
      ],
    }),
  ),
];
