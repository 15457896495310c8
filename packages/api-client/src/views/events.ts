import { api } from '@parapet/core';
import { text, time } from './cell';
import { defineView } from './view';

export const eventsView = defineView({
  title: 'Events',
  endpoint: api.events.list,
  id: (event) => event['event.id'],
  empty: {
    title: 'No events yet',
    hint: 'Import a log to search it.',
    command: 'parapet import access.log',
  },
  columns: [
    { title: 'Time', cell: (event) => time(event['@timestamp']), sort: '@timestamp' },
    { title: 'Dataset', cell: (event) => text(event['event.dataset']) },
    {
      title: 'Message',
      cell: (event) => text(event.message ?? event['event.original']),
      priority: 'main',
    },
  ],
});
