import type { FundsTrace, TraceNode } from '@parapet/core';

export const BOX = { width: 168, height: 60 };
const STEP = { x: BOX.width + 44, y: BOX.height + 10 };
/** Beyond those on the way to a listed address, which are always drawn. */
const MOST_IN_A_HOP = 8;

interface Box {
  node: TraceNode;
  x: number;
  y: number;
}

export interface Flow {
  from: Box;
  to: Box;
  units: bigint;
  mixing: boolean;
}

interface GraphLayout {
  boxes: Box[];
  flows: Flow[];
  width: number;
  height: number;
}

const largestFirst = (a: TraceNode, b: TraceNode): number =>
  Number(BigInt(b.tracedUnits) - BigInt(a.tracedUnits));

/** A column for each hop, in which an address stands as near to its sender as it can. */
export function layOutGraph({ nodes, edges, exposures }: FundsTrace): GraphLayout {
  const onAPath = new Set(exposures.flatMap(({ path }) => path));
  const placed = new Map<string, Box>();
  const senderLevel = ({ address }: TraceNode): number =>
    Math.min(
      ...edges.flatMap(({ from, to }) => (to === address ? (placed.get(from)?.y ?? []) : [])),
    );

  const lastHop = Math.max(...nodes.map(({ hop }) => hop));
  for (let hop = 0; hop <= lastHop; hop++) {
    const column = nodes
      .filter((node) => node.hop === hop)
      .toSorted(largestFirst)
      .map((node) => ({ node, level: hop === 0 ? 0 : senderLevel(node) }))
      .filter(({ level }) => level < Infinity)
      .filter(({ node }, rank) => rank < MOST_IN_A_HOP || onAPath.has(node.address))
      .toSorted((a, b) => a.level - b.level);
    let free = 0;
    for (const { node, level } of column) {
      const y = Math.max(level, free);
      placed.set(node.address, { node, x: hop * STEP.x, y });
      free = y + STEP.y;
    }
  }

  const flows = new Map<string, Flow>();
  for (const edge of edges) {
    const [from, to] = [placed.get(edge.from), placed.get(edge.to)];
    if (!from || !to || from === to) continue;
    const key = `${edge.from} ${edge.to}`;
    const { units = 0n, mixing = false } = flows.get(key) ?? {};
    flows.set(key, {
      from,
      to,
      units: units + BigInt(edge.tracedUnits),
      mixing: mixing || edge.mixing,
    });
  }

  const boxes = [...placed.values()];
  return {
    boxes,
    flows: [...flows.values()],
    width: Math.max(...boxes.map(({ x }) => x)) + BOX.width,
    height: Math.max(...boxes.map(({ y }) => y)) + BOX.height,
  };
}
