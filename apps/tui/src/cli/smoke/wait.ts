import type { ApiClient } from '@parapet/api-client';
import { api, SECOND } from '@parapet/core';
import { setTimeout as pause } from 'node:timers/promises';

const ASK_EVERY = SECOND / 2;
const LONGEST_ASK = 5 * SECOND;

/** Whether the server became ready in time. While it starts, it and its proxy may fail in any way. */
export async function waitUntilReady(client: ApiClient, seconds: number): Promise<boolean> {
  const deadline = performance.now() + seconds * SECOND;
  while (performance.now() < deadline) {
    const signal = AbortSignal.timeout(LONGEST_ASK);
    const isReady = await client.call(api.system.health, { signal }).then(
      () => true,
      () => false,
    );
    if (isReady) return true;
    await pause(ASK_EVERY);
  }
  return false;
}
