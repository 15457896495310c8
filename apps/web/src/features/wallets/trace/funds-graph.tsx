import {
  findingTitle,
  formatCoinsBriefly,
  riskBadge,
  shortAddress,
  TRACE_END_WORDS,
} from '@parapet/api-client';
import { formatCount, type FundsTrace, type TraceNode } from '@parapet/core';
import { useMemo, type ReactElement } from 'react';
import styles from './funds-graph.module.css';
import { BOX, layOutGraph, type Flow } from './graph-layout';

const WIDEST_LINE = 9;
const BEND = 24;

function curve({ from, to }: Flow): string {
  const [start, end] = [from.x + BOX.width, to.x];
  const [fromY, toY] = [from.y + BOX.height / 2, to.y + BOX.height / 2];
  return `M${start} ${fromY}C${start + BEND} ${fromY} ${end - BEND} ${toY} ${end} ${toY}`;
}

function caption({ findings: [finding], end, hop }: TraceNode): string {
  if (finding) return findingTitle(finding);
  if (hop === 0) return 'This wallet';
  return end ? TRACE_END_WORDS[end] : 'Passed on';
}

export function FundsGraph(props: {
  trace: FundsTrace;
  chosen: string | undefined;
  onChoose: (address: string) => void;
}): ReactElement {
  const { trace, chosen, onChoose } = props;
  const { boxes, flows, width, height } = useMemo(() => layOutGraph(trace), [trace]);
  const most = Math.max(...flows.map(({ units }) => Number(units)), 1);
  const path = trace.exposures.find(({ address }) => address === chosen)?.path ?? [];
  const isLit = ({ from, to }: Flow): boolean =>
    to.node.address === chosen ||
    path.some((address, at) => address === to.node.address && path[at - 1] === from.node.address);
  const undrawn = trace.nodes.length - boxes.length;

  return (
    <figure className={styles.figure}>
      <div className={styles.frame}>
        <div className={styles.graph} style={{ width, height }}>
          <svg aria-hidden viewBox={`0 0 ${width} ${height}`}>
            {flows.map((flow) => (
              <path
                key={`${flow.from.node.address} ${flow.to.node.address}`}
                d={curve(flow)}
                strokeWidth={1.5 + WIDEST_LINE * Math.sqrt(Number(flow.units) / most)}
                data-mixing={flow.mixing}
                data-lit={isLit(flow)}
              />
            ))}
          </svg>
          <ul aria-label="Where the funds went">
            {boxes.map(({ node, x, y }) => (
              <li key={node.address} style={{ left: x, top: y, ...BOX }}>
                <button
                  type="button"
                  title={node.address}
                  aria-pressed={node.address === chosen}
                  data-tone={node.findings.length > 0 ? riskBadge(node.riskLevel).tone : undefined}
                  onClick={() => onChoose(node.address)}
                >
                  <code>{shortAddress(node.address)}</code>
                  <span>{formatCoinsBriefly(node.tracedUnits, trace.currency)}</span>
                  <small>{caption(node)}</small>
                </button>
              </li>
            ))}
          </ul>
        </div>
      </div>
      <figcaption>
        Funds move from left to right. A wider line carried more, and a dashed one is mixing. Choose
        an address to see its transactions.
        {undrawn > 0 &&
          ` The addresses that got least are not drawn: ${formatCount(undrawn)} of ${formatCount(trace.nodes.length)}.`}
      </figcaption>
    </figure>
  );
}
