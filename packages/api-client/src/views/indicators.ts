import { api } from '@parapet/core';
import { ago, observable, text } from './cell';
import { defineView } from './view';

export const indicatorsView = defineView({
  title: 'Indicators',
  endpoint: api.indicators.list,
  id: (indicator) => indicator.id,
  empty: {
    title: 'No indicators yet',
    hint: 'Import a list of addresses, domains or hashes, one to a line.',
    command: 'parapet import bad-addresses.txt',
  },
  columns: [
    { title: 'Type', cell: ({ type }) => text(type), sort: 'type' },
    {
      title: 'Indicator',
      cell: ({ ioc }) => observable(ioc, { defanged: true }),
      sort: 'ioc',
      priority: 'main',
    },
    { title: 'Sources', cell: ({ sources }) => text(sources.map(({ name }) => name).join(', ')) },
    { title: 'Added', cell: ({ firstSeen }) => ago(firstSeen), sort: 'firstSeen', priority: 'low' },
  ],
});
