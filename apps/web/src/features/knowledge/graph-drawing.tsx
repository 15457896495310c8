import { ENTITY_NOUNS, graphTree, type Branch } from '@parapet/api-client';
import { defang, type Graph, type GraphNode } from '@parapet/core';
import {
  Bug,
  Crosshair,
  FileText,
  Flag,
  Radar,
  Rss,
  ShieldAlert,
  ShieldCheck,
  Tag,
  Users,
  Wrench,
  type LucideIcon,
} from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Muted } from '../../ui/layout';
import { useOpen } from './entity-link';
import styles from './graph-drawing.module.css';

const ROW = 48;
/** In percent of the drawing's width: the centre's neighbours hang beneath it, and theirs beside them. */
const LEFTS = [0, 5, 55];
const WIDTH = 45;
const ELBOW = 2.5;

const ICONS: Record<GraphNode['type'], LucideIcon> = {
  actor: Users,
  campaign: Flag,
  malware: Bug,
  tool: Wrench,
  report: FileText,
  vulnerability: ShieldAlert,
  technique: Crosshair,
  tactic: Crosshair,
  mitigation: ShieldCheck,
  indicator: Radar,
  source: Rss,
  name: Tag,
};

interface Placed extends Branch {
  column: number;
  row: number;
}

/** The centre and each leaf have a row; a parent is level with its first child. In reading order. */
function layOut(root: Branch): Placed[] {
  let rows = 0;
  const place = (branch: Branch, column: number): Placed[] => {
    const row = column === 0 || branch.children.length === 0 ? rows++ : rows;
    return [
      { ...branch, column, row },
      ...branch.children.flatMap((child) => place(child, column + 1)),
    ];
  };
  return place(root, 0);
}

const left = ({ column }: Placed): number => LEFTS[column] ?? 0;
const middle = ({ row }: Placed): number => (row + 0.5) * ROW;

function line(from: Placed, to: Placed): string {
  return `M${left(from) + ELBOW} ${middle(from)}H${left(to) - ELBOW}V${middle(to)}H${left(to)}`;
}

function NodeBox({ placed }: { placed: Placed }): ReactElement {
  const { node, relation, sources, column } = placed;
  const open = useOpen();
  const Icon = ICONS[node.type];
  const label = node.type === 'indicator' ? defang(node.label) : node.label;
  const noun = ENTITY_NOUNS[node.type];
  const title = `${noun}: ${label}${column > 0 ? `\n${relation}, says ${sources.join(', ')}` : ''}`;
  const content = (
    <>
      <Icon />
      <small>{column > 0 ? `${relation} · ${noun.toLowerCase()}` : noun}</small>{' '}
      <span>{label}</span>
    </>
  );
  if (column === 0 || node.type === 'source' || node.type === 'name')
    return (
      <div title={title} className={styles.box} data-centre={column === 0}>
        {content}
      </div>
    );
  return (
    <button
      type="button"
      title={title}
      className={styles.box}
      onClick={() =>
        node.type === 'indicator' ? open.indicator(node.label) : open.entity(node.id)
      }
    >
      {content}
    </button>
  );
}

export default function GraphDrawing({ graph }: { graph: Graph }): ReactElement {
  const [pointed, setPointed] = useState<string>();
  const tree = graphTree(graph);
  if (!tree?.children.length) return <Muted>No source relates it to anything.</Muted>;

  const nodes = layOut(tree);
  const width = nodes.some(({ column }) => column > 1) ? WIDTH : 2 * WIDTH;
  const height = (Math.max(...nodes.map(({ row }) => row)) + 1) * ROW;
  const isTied = (id: string): boolean =>
    graph.edges.some(
      ({ from, to }) => [from, to].includes(id) && [from, to].includes(pointed ?? ''),
    );

  return (
    <figure className={styles.figure}>
      <div className={styles.frame} role="group" aria-label="Relation graph" tabIndex={0}>
        <div className={styles.drawing} style={{ height }}>
          <svg aria-hidden viewBox={`0 0 100 ${height}`} preserveAspectRatio="none">
            {nodes.map((child) => {
              const parent = nodes.find(({ node }) => node.id === child.node.parent);
              return parent && <path key={child.node.id} d={line(parent, child)} />;
            })}
          </svg>
          <ul onMouseLeave={() => setPointed(undefined)} onBlur={() => setPointed(undefined)}>
            {nodes.map((placed) => (
              <li
                key={placed.node.id}
                aria-level={placed.column + 1}
                data-tied={isTied(placed.node.id)}
                style={{ top: placed.row * ROW, left: `${left(placed)}%`, width: `${width}%` }}
                onMouseEnter={() => setPointed(placed.node.id)}
                onFocus={() => setPointed(placed.node.id)}
              >
                <NodeBox placed={placed} />
              </li>
            ))}
          </ul>
        </div>
      </div>
      <figcaption>
        Point at a node to mark all that it is related to.
        {graph.truncated && ' There is more than fits here: open a node to go on from it.'}
      </figcaption>
    </figure>
  );
}
