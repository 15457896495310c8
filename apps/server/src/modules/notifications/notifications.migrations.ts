import { defineMigration } from '../../platform/database/migration';

export const notificationMigrations = [
  defineMigration(80, 'notifications', async (schema) => {
    await schema.createTable('channels', {
      rows: 'owned',
      columns: {
        name: 'text',
        kind: 'text',
        host: 'text',
        sealedDestination: 'text',
        enabled: 'boolean',
        minSeverity: 'text',
        detectors: 'text',
        tags: 'text',
        filter: 'text',
        everyOrganisation: 'boolean',
        recoveries: 'boolean',
        reminderMinutes: 'integer',
        messages: 'boolean',
        lastAttemptAt: 'text?',
        lastError: 'text?',
        createdAt: 'text',
      },
    });
    const belongsTo = { channelId: 'channels' };
    await schema.createTable('told_alerts', {
      rows: 'owned',
      columns: {
        channelId: 'text',
        alertId: 'text',
        toldAt: 'text',
        severity: 'text',
        digestId: 'text?',
        reminder: 'text?',
      },
      belongsTo: { ...belongsTo, alertId: 'alerts' },
      indices: [
        { name: 'once', columns: ['alertId', 'channelId'], unique: true },
        { name: 'due', columns: ['channelId', 'toldAt'] },
      ],
    });
    await schema.createTable('waiting_notices', {
      rows: 'owned',
      columns: { channelId: 'text', notice: 'text', createdAt: 'text' },
      belongsTo,
    });
    await schema.createTable('deliveries', {
      rows: 'owned',
      columns: {
        channelId: 'text',
        channelName: 'text',
        title: 'text',
        notices: 'text',
        status: 'text',
        attempts: 'integer',
        error: 'text?',
        createdAt: 'text',
        nextAttemptAt: 'text?',
        sentAt: 'text?',
      },
      belongsTo,
      indices: [
        { name: 'queue', columns: ['status', 'channelId', 'id'] },
        { name: 'by_time', columns: ['organisationId', 'createdAt', 'id'] },
      ],
    });
  }),
];
