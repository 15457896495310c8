import { code, formatCoins, shortAddress, text, TRACE_END_WORDS } from '@parapet/api-client';
import {
  groupBy,
  pluralise,
  type AddressFinding,
  type FundsTrace,
  type TraceNode,
} from '@parapet/core';
import type { Details } from '../text/details';
import { fit, span } from '../text/line';

type Spelling = (address: string) => string;

const inFull: Spelling = (address) => address;

const nameOf = ({ subject, list }: AddressFinding): string =>
  subject ? `${subject} (${list})` : list;

function remarks({ findings, end }: TraceNode): string[] {
  const names = findings.map(nameOf);
  return end && end !== 'labelled' ? [...names, `[${TRACE_END_WORDS[end]}]`] : names;
}

/** An address that is reached in several ways branches out once, at its fewest hops. */
export function treeLines({ nodes, edges, currency }: FundsTrace, spell = inFull): string[] {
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
        `${indent}${isLast ? '└─' : '├─'} ${spell(address)}`,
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
  return [[spell(origin.address), sent, ...remarks(origin)].join('  '), ...branches(origin, '')];
}

export function exposureLines({ exposures, currency }: FundsTrace, spell = inFull): string[] {
  if (exposures.length === 0) return ['What was followed reached no listed or labelled address.'];
  return [
    'Exposure',
    ...exposures.flatMap(({ finding, tracedUnits, share, path }) => {
      const percent = share < 0.001 ? '<0.1' : (share * 100).toFixed(1);
      return [
        `  ${percent}%  ${formatCoins(tracedUnits, currency)}  ${nameOf(finding)}`,
        `    ${path.map(spell).join(' → ')}`,
      ];
    }),
  ];
}

/** For the console, where whole addresses would leave no room for the amounts. */
export function traceDetails(trace: FundsTrace): Details {
  const { address, method, warnings, requests, explorer } = trace;
  const lines = [...treeLines(trace, shortAddress), '', ...exposureLines(trace, shortAddress)];
  return {
    title: address,
    summary: warnings.join(' '),
    fields: { Cost: code(`${pluralise(requests, 'request')} to ${explorer}`) },
    sections: [
      {
        title: 'Where the funds went',
        draw: (width) => [...lines, ''].map((line) => fit([span(line)], width)),
        rows: [[text(method)]],
      },
    ],
  };
}
