import { formatCoins, TRACE_END_WORDS } from '@parapet/api-client';
import { groupBy, type AddressFinding, type FundsTrace, type TraceNode } from '@parapet/core';

const nameOf = ({ subject, list }: AddressFinding): string =>
  subject ? `${subject} (${list})` : list;

function remarks({ findings, end }: TraceNode): string[] {
  const names = findings.map(nameOf);
  return end && end !== 'labelled' ? [...names, `[${TRACE_END_WORDS[end]}]`] : names;
}

/** An address that is reached in several ways branches out once, at its fewest hops. */
export function treeLines({ nodes, edges, currency }: FundsTrace): string[] {
  const byAddress = new Map(nodes.map((node) => [node.address, node]));
  const leaving = groupBy(edges, ({ from }) => from);
  const drawn = new Set<string>();

  function branches(from: TraceNode, indent: string): string[] {
    const payments = [...groupBy(leaving.get(from.address) ?? [], ({ to }) => to)];
    return payments.flatMap(([address, parts], index) => {
      const node = byAddress.get(address);
      const isLast = index === payments.length - 1;
      const units = parts.reduce((sum, { tracedUnits }) => sum + BigInt(tracedUnits), 0n);
      const line = [
        `${indent}${isLast ? '└─' : '├─'} ${address}`,
        formatCoins(`${units}`, currency),
        ...(parts.some(({ timestamp }) => !timestamp) ? ['unconfirmed'] : []),
      ];
      if (node?.hop !== from.hop + 1 || drawn.has(address))
        return [...line, '[Also reached another way]'].join('  ');
      drawn.add(address);
      return [
        [...line, ...remarks(node)].join('  '),
        ...branches(node, `${indent}${isLast ? '   ' : '│  '}`),
      ];
    });
  }

  const [origin] = nodes;
  if (!origin) return [];
  const sent = `sent ${formatCoins(origin.tracedUnits, currency)}`;
  return [[origin.address, sent, ...remarks(origin)].join('  '), ...branches(origin, '')];
}

export function exposureLines({ exposures, currency }: FundsTrace): string[] {
  if (exposures.length === 0) return ['What was followed reached no listed or labelled address.'];
  return [
    'Exposure',
    ...exposures.flatMap(({ finding, tracedUnits, share, path }) => {
      const percent = share < 0.001 ? '<0.1' : (share * 100).toFixed(1);
      return [
        `  ${percent}%  ${formatCoins(tracedUnits, currency)}  ${nameOf(finding)}`,
        `    ${path.join(' → ')}`,
      ];
    }),
  ];
}
