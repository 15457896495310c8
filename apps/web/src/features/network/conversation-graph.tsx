import {
  formatBytes,
  formatCount,
  pluralise,
  type NetworkConversation,
  type NetworkOverview,
  type Talker,
} from '@parapet/core';
import { useState, type ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { Card, Muted } from '../../ui/layout';
import styles from './conversation-graph.module.css';

const ROW = 36;
const WIDEST_LINE = 12;

type End = 'sourceIP' | 'destinationIP';
type Ends = Partial<Record<End, string>>;
export type PathOf = (ends: Ends) => string;

export const volumeText = ({ bytes, sessions }: Omit<Talker, 'address'>): string =>
  `${bytes === null ? '' : `${formatBytes(bytes)} · `}${pluralise(sessions, 'session')}`;

const describe = (pair: NetworkConversation): string =>
  `${pair.sourceIP} → ${pair.destinationIP}: ${volumeText(pair)}`;

/** Sources on the left, destinations on the right, and a line as wide as their traffic. */
export function ConversationGraph(props: {
  overview: NetworkOverview;
  pathOf: PathOf;
}): ReactElement {
  const { conversations, conversationCount } = props.overview;
  const [pointed, setPointed] = useState<Ends>();
  const addresses = (end: End): string[] => [...new Set(conversations.map((pair) => pair[end]))];
  const columns = { sourceIP: addresses('sourceIP'), destinationIP: addresses('destinationIP') };
  const height = ROW * Math.max(columns.sourceIP.length, columns.destinationIP.length, 1);
  const level = (pair: NetworkConversation, end: End): number =>
    ((columns[end].indexOf(pair[end]) + 0.5) * height) / columns[end].length;
  const most = conversations[0]?.bytes || 1;
  const isPointed = (pair: NetworkConversation): boolean =>
    !pointed || (Object.keys(pointed) as End[]).every((end) => pointed[end] === pair[end]);

  const pointing = (ends: Ends): object => ({
    onMouseEnter: () => setPointed(ends),
    onFocus: () => setPointed(ends),
    onMouseLeave: () => setPointed(undefined),
    onBlur: () => setPointed(undefined),
  });
  const column = (end: End, label: string): ReactElement => (
    <ul aria-label={label}>
      {columns[end].map((address) => (
        <li key={address}>
          <Link
            to={props.pathOf({ [end]: address })}
            title={address}
            {...pointing({ [end]: address })}
          >
            {address}
          </Link>
        </li>
      ))}
    </ul>
  );

  return (
    <Card
      padded
      title="Conversations"
      aside={
        <Muted>
          {conversations.length < conversationCount
            ? `The largest ${conversations.length} of ${formatCount(conversationCount)}`
            : `${conversationCount} in all`}
        </Muted>
      }
    >
      <figure className={styles.figure}>
        <div className={styles.graph} style={{ height }}>
          {column('sourceIP', 'Sources')}
          <svg viewBox={`0 0 100 ${height}`} preserveAspectRatio="none">
            {conversations.map((pair) => {
              const { sourceIP, destinationIP, bytes } = pair;
              const [from, to] = [level(pair, 'sourceIP'), level(pair, 'destinationIP')];
              return (
                <Link
                  key={`${sourceIP} ${destinationIP}`}
                  to={props.pathOf({ sourceIP, destinationIP })}
                  aria-label={describe(pair)}
                  data-dimmed={!isPointed(pair)}
                  {...pointing({ sourceIP, destinationIP })}
                >
                  <path
                    d={`M0 ${from}C50 ${from} 50 ${to} 100 ${to}`}
                    strokeWidth={1.5 + WIDEST_LINE * Math.sqrt((bytes ?? 0) / most)}
                  />
                </Link>
              );
            })}
          </svg>
          {column('destinationIP', 'Destinations')}
        </div>
        <figcaption>
          {pointed
            ? conversations.filter(isPointed).map(describe).join('; ')
            : 'A wider line carried more bytes. Choose an address or a line to see its sessions.'}
        </figcaption>
      </figure>
    </Card>
  );
}
