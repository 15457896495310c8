import { SECOND, type PublicStatus } from '@parapet/core';
import { useEffect, useState } from 'react';

const REFRESH_EVERY = 30 * SECOND;
const PATIENCE = 15 * SECOND;

export interface Fetched {
  /** The last that arrived. */
  status?: PublicStatus;
  problem?: 'absent' | 'failed';
}

// Not through the API's client, which would bring every schema with it.
async function fetchStatus(name: string): Promise<Fetched> {
  try {
    const reply = await fetch(`/api/status/${name}`, { signal: AbortSignal.timeout(PATIENCE) });
    if (reply.ok) return { status: (await reply.json()) as PublicStatus };
    return { problem: reply.status === 404 ? 'absent' : 'failed' };
  } catch {
    return { problem: 'failed' };
  }
}

export function useStatus(name: string): Fetched {
  const [fetched, setFetched] = useState<Fetched>({});
  useEffect(() => {
    let latest = 0;
    async function refresh(): Promise<void> {
      const turn = ++latest;
      const next = await fetchStatus(name);
      if (turn !== latest) return;
      setFetched(({ status }) => (next.problem === 'failed' ? { ...next, status } : next));
    }
    const refreshIfSeen = (): void => void (document.hidden || refresh());
    const timer = setInterval(refreshIfSeen, REFRESH_EVERY);
    document.addEventListener('visibilitychange', refreshIfSeen);
    void refresh();
    return () => {
      clearInterval(timer);
      document.removeEventListener('visibilitychange', refreshIfSeen);
    };
  }, [name]);
  return fetched;
}
