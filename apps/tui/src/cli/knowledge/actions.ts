import {
  actorsView,
  campaignsView,
  ENTITY_NOUNS,
  graphTree,
  techniquesView,
  type Branch,
} from '@parapet/api-client';
import { api, defang, type EntityType, type GraphNode } from '@parapet/core';
import { entityDetails } from '../../details/entity';
import type { Context } from '../context';
import type { Action } from '../definition';
import { listing } from '../listing';

export const LISTS = {
  actor: listing(actorsView),
  campaign: listing(campaignsView),
  technique: listing(techniquesView, techniquesView.columns),
};

export function showing(type: EntityType): Action<{ name: string }> {
  return async ({ client, output }, { name }) => {
    const entity = await client.call(api.knowledge.get, { params: { id: name }, query: { type } });
    const indicators = await client.call(api.knowledge.indicators, { params: { id: entity.id } });
    output.details({ ...entity, indicators }, entityDetails(entity, indicators));
  };
}

const labelOf = ({ type, label }: GraphNode): string =>
  type === 'indicator' ? defang(label) : label;

function branchLines(branches: Branch[]): string[] {
  return branches.flatMap(({ node, relation, sources, children }, index) => {
    const [fork, trunk] = index === branches.length - 1 ? ['└─', '  '] : ['├─', '│ '];
    const noun = ENTITY_NOUNS[node.type].toLowerCase();
    const note = node.type === 'source' ? '' : ` (${noun}; ${sources.join(', ')})`;
    return [
      `${fork} ${relation} ${labelOf(node)}${note}`,
      ...branchLines(children).map((line) => `${trunk} ${line}`),
    ];
  });
}

export async function showGraph(context: Context, query: { value: string }): Promise<void> {
  const { client, output } = context;
  const graph = await client.call(api.knowledge.indicatorGraph, { query });
  const tree = graphTree(graph);
  output.result(graph, ...(tree ? [labelOf(tree.node), ...branchLines(tree.children)] : []));
  if (!tree) output.note(`${query.value} is on no imported list.`);
  if (graph.truncated) output.note('There is more: `parapet actor show` gives all of a group.');
}
