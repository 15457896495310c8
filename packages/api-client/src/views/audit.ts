import { api } from '@parapet/core';
import { badge, code, observable, quantity, text, time } from './cell';
import { defineView } from './view';

export const auditView = defineView({
  title: 'Audit Trail',
  endpoint: api.audit.list,
  id: (record) => record.id,
  empty: {
    title: 'Nothing recorded yet',
    hint: 'Every change, sign-in, export and download leaves a record here.',
  },
  columns: [
    { title: 'No.', cell: ({ sequence }) => quantity(sequence), sort: 'sequence', priority: 'low' },
    { title: 'Time', cell: ({ at }) => time(at), sort: 'at' },
    { title: 'Actor', cell: ({ actor }) => text(actor), sort: 'actor' },
    { title: 'Action', cell: ({ action }) => code(action), sort: 'action' },
    { title: 'Target', cell: ({ target }) => text(target), sort: 'target', priority: 'main' },
    {
      title: 'Address',
      cell: ({ ipAddress }) => observable(ipAddress),
      sort: 'ipAddress',
      priority: 'low',
    },
    {
      title: 'Origin',
      cell: ({ reportedByClient }) =>
        reportedByClient ? badge({ label: 'Reported by client', tone: 'medium' }) : text('Server'),
      sort: 'reportedByClient',
    },
  ],
});
