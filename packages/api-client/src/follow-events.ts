import { api, SECOND, type SecurityEvent } from '@parapet/core';
import type { ApiClient } from './client';
import { isTemporary } from './errors';

const PAUSE = SECOND;

/** What one look found, or why it failed. A look that fails is made again from the same place. */
export interface Arrival {
  events: SecurityEvent[];
  waiting: number;
  error: Error | null;
}

function pause(signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(end, PAUSE);
    function end(): void {
      clearTimeout(timer);
      signal.removeEventListener('abort', end);
      resolve();
    }
    signal.addEventListener('abort', end);
  });
}

/** The matching events that are stored from now on, each once, until `signal` ends it. */
export async function* followEvents(
  client: ApiClient,
  q: string,
  signal: AbortSignal,
): AsyncGenerator<Arrival> {
  let cursor: string | undefined;
  while (!signal.aborted) {
    let arrival: Arrival;
    try {
      const tail = await client.call(api.hunts.tail, { body: { q, cursor }, signal });
      cursor = tail.cursor;
      arrival = { events: tail.events, waiting: tail.waiting, error: null };
    } catch (error) {
      if (signal.aborted) return;
      if (cursor === undefined || !isTemporary(error)) throw error;
      arrival = { events: [], waiting: 0, error };
    }
    yield arrival;
    if (arrival.waiting === 0) await pause(signal);
  }
}
