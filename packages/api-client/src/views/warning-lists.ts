import { api, type WarningList } from '@parapet/core';
import { ago, quantity, text } from './cell';
import { defineView, type RowAction } from './view';

export const deleteWarningList: RowAction<WarningList> = {
  label: 'Delete',
  key: 'd',
  endpoint: api.warningLists.remove,
  applies: ({ organisationId }) => organisationId !== null,
  confirm: ({ name }) => `Delete "${name}"? Indicators that are on it will open alerts again.`,
  async run(client, { id, name }) {
    await client.call(api.warningLists.remove, { params: { id } });
    return `Deleted ${name}`;
  },
};

export const warningListsView = defineView({
  title: 'Warning Lists',
  endpoint: api.warningLists.list,
  id: (list) => list.id,
  empty: {
    title: 'No warning lists imported',
    hint: 'They name public resolvers, top sites and other harmless values that feeds list by mistake. Subscribe under Sources, or import a MISP warning list.',
    command: 'parapet import list.json',
  },
  columns: [
    { title: 'Name', cell: ({ name }) => text(name), sort: 'name', priority: 'main' },
    { title: 'Values', cell: ({ size }) => quantity(size), sort: 'size' },
    { title: 'Source', cell: ({ source }) => text(source), sort: 'source', priority: 'low' },
    { title: 'Updated', cell: ({ updatedAt }) => ago(updatedAt), sort: 'updatedAt' },
  ],
  actions: [deleteWarningList],
});
