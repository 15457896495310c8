import { useCall } from '@parapet/api-client/react';
import { api } from '@parapet/core';
import type { ReactElement } from 'react';
import { onDemand } from '../../ui/on-demand';
import { Loaded } from '../../ui/states';

const GraphDrawing = onDemand(() => import('./graph-drawing'));

/** What lies within two steps of an indicator. */
export function RelationGraph({ value }: { value: string }): ReactElement {
  const graph = useCall(api.knowledge.indicatorGraph, { query: { value } });
  return <Loaded query={graph}>{(data) => <GraphDrawing graph={data} />}</Loaded>;
}

export function EntityGraph({ id }: { id: string }): ReactElement {
  const graph = useCall(api.knowledge.graph, { params: { id } });
  return <Loaded query={graph}>{(data) => <GraphDrawing graph={data} />}</Loaded>;
}
