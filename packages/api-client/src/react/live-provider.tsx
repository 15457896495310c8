import { api, type Push, type Resource } from '@parapet/core';
import { useQueryClient, type QueryClient } from '@tanstack/react-query';
import { createContext, use, useEffect, useState, type ReactElement, type ReactNode } from 'react';
import { inBatches } from '../batches';
import { addToFeed, type FeedEvent } from '../feed';
import { connectLive, type LiveStatus, type LiveTimings } from '../live-connection';
import { useClient } from './api-provider';
import { queryKey } from './calls';

export interface LiveState {
  status: LiveStatus;
  /** When the lost connection was last known to work: what is on screen is this old. */
  lostAt: string | null;
}

const CONNECTING: LiveState = { status: 'connecting', lostAt: null };
/** In a flood of pushes, the screen follows this often. */
const REDRAW_MS = 200;
const TRAFFIC: Resource[] = ['network', 'networkSessions', 'dnsQueries'];
const StateContext = createContext(CONNECTING);
const FeedContext = createContext<readonly FeedEvent[]>([]);

/**
 * A fetch that is under way may have been answered before the change, so another follows it.
 * Restarting it instead would never let a slow one finish while changes keep coming.
 */
async function fetchAgain(queries: QueryClient, prefix: unknown[] = []): Promise<void> {
  const rounds = queries.isFetching({ queryKey: prefix }) > 0 ? 2 : 1;
  for (let round = 0; round < rounds; round++) {
    await queries.invalidateQueries({ queryKey: prefix }, { cancelRefetch: false });
  }
}

function changedBy({ type, data }: Push): readonly Resource[] {
  if (type === 'resources_changed') return data.resources;
  return type === 'import_finished' ? TRAFFIC : [];
}

function applyPushes(queries: QueryClient, pushes: readonly Push[]): void {
  for (const { type, data } of pushes) {
    if (type !== 'metrics_updated') continue;
    queries.setQueryData(queryKey(api.metrics.get), (known?: object) => ({ ...known, ...data }));
  }
  for (const resource of new Set(pushes.flatMap(changedBy))) void fetchAgain(queries, [resource]);
}

/** Keeps every query under it fresh. `timings` must keep its identity between renders. */
export function LiveProvider(props: {
  timings?: Partial<LiveTimings>;
  children: ReactNode;
}): ReactElement {
  const { timings, children } = props;
  const client = useClient();
  const queries = useQueryClient();
  const [state, setState] = useState(CONNECTING);
  const [feed, setFeed] = useState<readonly FeedEvent[]>([]);

  useEffect(() => {
    const batches = inBatches<Push>(REDRAW_MS, (pushes) => {
      const now = new Date();
      applyPushes(queries, pushes);
      setFeed((events) => pushes.reduce((known, push) => addToFeed(known, push, now), events));
    });
    const onStatus = (status: LiveStatus, heardAt: Date): void => {
      const lostAt = status === 'lost' ? heardAt.toISOString() : null;
      setState((known) => (known.status === status ? known : { status, lostAt }));
      // Whatever happened while there was no socket was missed.
      if (status === 'connected') void fetchAgain(queries);
      // An ended session looks like a lost connection until someone asks.
      else void queries.invalidateQueries({ queryKey: ['session'] });
    };
    const hangUp = connectLive(client, { onPush: batches.add, onStatus }, timings);
    return () => {
      hangUp();
      batches.end();
    };
  }, [client, queries, timings]);

  return (
    <StateContext value={state}>
      <FeedContext value={feed}>{children}</FeedContext>
    </StateContext>
  );
}

export function useLiveState(): LiveState {
  return use(StateContext);
}

export function useFeed(): readonly FeedEvent[] {
  return use(FeedContext);
}
