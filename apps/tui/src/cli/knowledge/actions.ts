import {
  actorsView,
  campaignsView,
  ENTITY_NOUNS,
  graphTree,
  intelFeedView,
  softwareView,
  techniquesView,
  type Branch,
} from '@parapet/api-client';
import { api, defang, type EntityDetail, type Graph, type GraphNode } from '@parapet/core';
import { entityDetails } from '../../details/entity';
import type { Context } from '../context';
import type { Action } from '../definition';
import { listing } from '../listing';

export const LISTS = {
  actor: listing(actorsView),
  campaign: listing(campaignsView),
  technique: listing(techniquesView, techniquesView.columns),
  software: listing(softwareView),
  report: listing(intelFeedView),
};

type Noun = keyof typeof LISTS;

function find({ client }: Context, noun: Noun, name: string): Promise<EntityDetail> {
  // Each of these two lists holds several types.
  const type = noun === 'software' || noun === 'report' ? undefined : noun;
  return client.call(api.knowledge.get, { params: { id: name }, query: { type } });
}

export function showing(noun: Noun): Action<{ name: string }> {
  return async (context, { name }) => {
    const { client, output } = context;
    const entity = await find(context, noun, name);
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

function printGraph({ output }: Context, graph: Graph): void {
  const tree = graphTree(graph);
  output.result(graph, ...(tree ? [labelOf(tree.node), ...branchLines(tree.children)] : []));
  if (graph.truncated) output.note('There is more: `parapet actor show` gives all of a group.');
}

export function graphing(noun: Noun): Action<{ name: string }> {
  return async (context, { name }) => {
    const { id } = await find(context, noun, name);
    printGraph(context, await context.client.call(api.knowledge.graph, { params: { id } }));
  };
}

export async function showGraph(context: Context, query: { value: string }): Promise<void> {
  const graph = await context.client.call(api.knowledge.indicatorGraph, { query });
  printGraph(context, graph);
  if (!graphTree(graph)) context.output.note(`${query.value} is on no imported list.`);
}
