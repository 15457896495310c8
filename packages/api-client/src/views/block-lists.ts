import { api, pluralise, type BlockList, type ExportCount, type Tlp } from '@parapet/core';
import { ago, badge, quantity, text, type Badge } from './cell';
import { confidenceCell, tlpLabel } from './indicators';
import { defineView, type RowAction } from './view';

export function withheldSentence({ withheld }: ExportCount, audience: Tlp): string {
  return withheld > 0
    ? `Left out for being marked above ${tlpLabel(audience)}: ${pluralise(withheld, 'indicator')}.`
    : `None is left out for being marked above ${tlpLabel(audience)}.`;
}

function pollBadge({ polledAt, error }: BlockList): Badge {
  if (error) return { label: 'Failed', tone: 'critical' };
  return polledAt ? { label: 'Served', tone: 'good' } : { label: 'Never polled', tone: 'neutral' };
}

export const renewBlockListQuestion = ({ name }: BlockList): string =>
  `Give "${name}" a new address? The old one stops working at once.`;

export const deleteBlockList: RowAction<BlockList> = {
  label: 'Delete',
  key: 'd',
  endpoint: api.blockLists.remove,
  confirm: ({ name }) => `Delete "${name}"? A firewall that polls it gets no more updates.`,
  async run(client, { id, name }) {
    await client.call(api.blockLists.remove, { params: { id } });
    return `Deleted ${name}`;
  },
};

export const blockListsView = defineView({
  title: 'Block Lists',
  endpoint: api.blockLists.list,
  id: (list) => list.id,
  empty: {
    title: 'No block lists yet',
    hint: 'A block list gives a firewall or a resolver the active indicators, one to a line.',
    command: 'parapet blocklist add firewall',
  },
  columns: [
    { title: 'Name', cell: ({ name }) => text(name), sort: 'name', priority: 'main' },
    { title: 'Types', cell: ({ types }) => text(types.join(', ')), narrowest: 12 },
    {
      title: 'Least confidence',
      cell: ({ minConfidence }) => confidenceCell(minConfidence),
      sort: 'minConfidence',
      priority: 'low',
    },
    {
      title: 'Audience',
      cell: ({ audience }) => text(tlpLabel(audience)),
      sort: 'audience',
      priority: 'low',
    },
    { title: 'Values', cell: ({ size }) => quantity(size), sort: 'size' },
    { title: 'State', cell: (list) => badge(pollBadge(list)) },
    { title: 'Last poll', cell: ({ polledAt }) => ago(polledAt), sort: 'polledAt' },
  ],
  actions: [deleteBlockList],
});
