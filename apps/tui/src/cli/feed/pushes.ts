import { connectLive, UnreachableError, type LiveStatus } from '@parapet/api-client';
import { api, formatTime, SECOND, type Push } from '@parapet/core';
import { Readable } from 'node:stream';
import type { Context } from '../context';
import { EXIT } from '../exit';
import { statusOf } from '../failure';

const TIMINGS = { firstAttemptMs: 0, retryMs: 2 * SECOND };
/** How many may wait for a slow reader. */
const MAX_BACKLOG = 10_000;

interface Arrival {
  push: Push;
  arrived: Date;
}

/** Every push from now on. Gaps are reported, and a sign-in that has ended ends it. */
export async function* pushesOf({ client, output }: Context): AsyncGenerator<Arrival> {
  const queue = new Readable({ objectMode: true, read() {} });
  let status: LiveStatus = 'connecting';
  let lostAt = '';
  let isDropping = false;

  function onPush(push: Push): void {
    if (queue.readableLength === 0) isDropping = false;
    if (queue.readableLength < MAX_BACKLOG) queue.push({ push, arrived: new Date() });
    else if (!isDropping) {
      isDropping = true;
      output.warn('The reader has fallen behind, so messages are being dropped.');
    }
  }

  function onLost(): void {
    if (status === 'connecting') {
      queue.destroy(new UnreachableError(client.server, new Error('/ws did not open')));
      return;
    }
    if (status === 'connected') {
      lostAt = formatTime(new Date().toISOString());
      output.warn('The connection is lost. Trying again.');
    }
    client.call(api.session.get).catch((error: Error) => {
      if (statusOf(error) === EXIT.denied) queue.destroy(error);
    });
  }

  function onStatus(next: LiveStatus): void {
    if (next === 'lost') onLost();
    else if (status === 'lost')
      output.warn(`Connected again. Nothing was received since ${lostAt}.`);
    else output.note('Following the feed. Ctrl-C stops.');
    status = next;
  }

  const hangUp = connectLive(client, { onPush, onStatus }, TIMINGS);
  try {
    yield* queue as AsyncIterable<Arrival>;
  } finally {
    hangUp();
  }
}
