import { defineMigration } from '../../platform/database/migration';

export const messageMigrations = [
  defineMigration(61, 'messages', (schema) =>
    schema.createTable('messages', {
      rows: 'owned',
      columns: {
        kind: 'text',
        name: 'text',
        email: 'text',
        company: 'text?',
        subject: 'text?',
        message: 'text',
        ipAddress: 'text',
        sender: 'text',
        receivedAt: 'text',
        unread: 'boolean',
      },
      indices: [{ name: 'by_time', columns: ['organisationId', 'receivedAt', 'id'] }],
    }),
  ),
];
