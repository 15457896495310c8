import { api, type Explorer } from '@parapet/core';
import { chainName } from './address-facts';
import { ago, badge, code, text, type Badge, type Cell } from './cell';
import { defineView, type RowAction } from './view';

function statusBadge({ lastError, lastAnswerAt }: Explorer): Badge {
  if (lastError) return { label: 'Failing', tone: 'critical' };
  return lastAnswerAt
    ? { label: 'Answers', tone: 'good' }
    : { label: 'Not asked', tone: 'neutral' };
}

const ownerCell = ({ hosted }: Explorer): Cell => text(hosted ? 'A third party' : 'You');
const askedCell = ({ automatic }: Explorer): Cell =>
  text(automatic ? 'Every wallet' : 'On request');

export const explorerFacts = (explorer: Explorer): Record<string, Cell> => ({
  Chain: text(chainName(explorer)),
  Status: badge(statusBadge(explorer)),
  Problem: text(explorer.lastError),
  'Last answer': ago(explorer.lastAnswerAt),
  Software: text(explorer.kind),
  URL: code(explorer.url),
  Key: text(explorer.hasKey ? 'Stored encrypted' : null),
  'Run by': ownerCell(explorer),
  Reads: askedCell(explorer),
});

export const testExplorer: RowAction<Explorer> = {
  label: 'Test',
  key: 't',
  endpoint: api.explorers.test,
  async run(client, { id }) {
    const { ok, detail } = await client.call(api.explorers.test, { params: { id } });
    if (!ok) throw new Error(detail);
    return detail;
  },
};

export const removeExplorer: RowAction<Explorer> = {
  label: 'Remove',
  key: 'd',
  endpoint: api.explorers.remove,
  confirm: (explorer) =>
    `Remove ${explorer.name}? No ${chainName(explorer)} wallet is watched until another is set. What was read stays.`,
  async run(client, { id, name }) {
    await client.call(api.explorers.remove, { params: { id } });
    return `Removed ${name}`;
  },
};

export const explorersView = defineView({
  title: 'Explorers',
  endpoint: api.explorers.list,
  id: (explorer) => explorer.id,
  empty: {
    title: 'No explorer is set',
    hint: 'Histories are read from Esplora for Bitcoin and Blockscout for Ethereum, hosted or your own. Validating and screening need neither.',
  },
  columns: [
    { title: 'Chain', cell: (explorer) => text(chainName(explorer)), sort: 'kind' },
    { title: 'URL', cell: ({ url }) => code(url), priority: 'main', narrowest: 20 },
    { title: 'Status', cell: (explorer) => badge(statusBadge(explorer)) },
    { title: 'Run by', cell: ownerCell, sort: 'hosted' },
    { title: 'Reads', cell: askedCell },
    { title: 'Last answer', cell: ({ lastAnswerAt }) => ago(lastAnswerAt), priority: 'low' },
  ],
  actions: [testExplorer, removeExplorer],
});
