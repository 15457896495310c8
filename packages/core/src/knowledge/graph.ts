import { z } from 'zod';
import { ENTITY_TYPES } from './terms';

const nodeSchema = z.object({
  id: z.string().describe("An entity's id, or else the type and the label"),
  type: z
    .enum([...ENTITY_TYPES, 'indicator', 'source', 'name'])
    .describe('`name` is a group or a report of which only the name is known'),
  label: z.string().describe("An indicator's is its value, not defanged"),
  parent: z.string().nullable().describe('The node by which it was reached; null for the first'),
});
export type GraphNode = z.infer<typeof nodeSchema>;

const edgeSchema = z.object({
  from: z.string(),
  to: z.string(),
  type: z.string().describe('Such as `uses`, `indicates` or `attributed-to`'),
  sources: z.array(z.string()).describe('Who says so'),
});
export type GraphEdge = z.infer<typeof edgeSchema>;

export const graphSchema = z
  .object({
    nodes: z.array(nodeSchema).describe('Empty when the value is on no list'),
    edges: z.array(edgeSchema),
    truncated: z.boolean().describe('It has more neighbours than are given'),
  })
  .meta({ id: 'Graph' });
export type Graph = z.infer<typeof graphSchema>;
