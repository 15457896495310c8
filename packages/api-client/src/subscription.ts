import { api, SECOND, type Push } from '@parapet/core';
import type { ApiClient } from './client';
import { isTemporary, UnreachableError } from './errors';
import { connectLive } from './live-connection';

const MOST_WAITING = 10_000;

export type PushType = Exclude<Push['type'], 'pong'>;

/** Pushes may have been missed before this one, so what depends on them must be fetched again. */
export interface Gap {
  type: 'gap';
  data: { cause: 'reconnected' | 'overflow' };
}

export interface SubscriptionOptions<Type extends PushType> {
  /** All of them, by default. */
  types?: readonly Type[];
  /** Ends the subscription, as leaving its loop does. */
  signal?: AbortSignal;
  /** The wait before each attempt to reconnect. */
  retryMs?: number;
  /** Called once for each outage, as it begins. A gap follows when it is over. */
  onLost?: () => void;
}

export type Received<Type extends PushType> = (Extract<Push, { type: Type }> | Gap) & {
  /** When it arrived, however much later it is read. */
  receivedAt: Date;
};

export interface Subscription<Type extends PushType> extends AsyncIterable<Received<Type>> {
  close(): void;
}

/** A socket does not say why it was refused or closed. A call that needs the same access does. */
const refusalOf = (client: ApiClient, signal: AbortSignal): Promise<unknown> =>
  client.call(api.metrics.get, { signal }).then(
    () => null,
    (error: unknown) => error,
  );

/**
 * Resolves once connected, and keeps each push from then until it is read. It reconnects by itself,
 * and throws when the server no longer accepts the token.
 */
export async function subscribe<Type extends PushType = PushType>(
  client: ApiClient,
  { types, signal, retryMs = 2 * SECOND, onLost }: SubscriptionOptions<Type> = {},
): Promise<Subscription<Type>> {
  signal?.throwIfAborted();
  const ending = new AbortController();
  let waiting: Received<Type>[] = [];
  let hasConnected = false;
  let isConnected = false;
  let failure: unknown = null;
  let wake = (): void => {};
  const nextChange = (): Promise<void> => new Promise((resolve) => (wake = resolve));

  function close(): void {
    hangUp();
    ending.abort();
    signal?.removeEventListener('abort', close);
    wake();
  }

  function keep(push: Push | Gap): void {
    const receivedAt = new Date();
    if (waiting.length >= MOST_WAITING) {
      waiting = [{ type: 'gap', data: { cause: 'overflow' }, receivedAt }];
    }
    waiting.push({ ...push, receivedAt } as Received<Type>);
    wake();
  }

  async function explainLoss(): Promise<void> {
    const refusal = await refusalOf(client, ending.signal);
    if (ending.signal.aborted || (hasConnected && (!refusal || isTemporary(refusal)))) return;
    failure =
      refusal ?? new UnreachableError(client.server, new Error('its WebSocket is not let through'));
    close();
  }

  const hangUp = connectLive(
    client,
    {
      onPush(push) {
        if (!types || types.includes(push.type as Type)) keep(push);
      },
      onStatus(status) {
        if (isConnected && status === 'lost') onLost?.();
        isConnected = status === 'connected';
        if (!isConnected) return void explainLoss();
        if (hasConnected) keep({ type: 'gap', data: { cause: 'reconnected' } });
        hasConnected = true;
        wake();
      },
    },
    { firstAttemptMs: 0, retryMs },
  );
  signal?.addEventListener('abort', close);

  await nextChange();
  if (!hasConnected) throw failure ?? signal?.reason;

  return {
    close,
    async *[Symbol.asyncIterator]() {
      try {
        // What arrived before a failure is still delivered; what was not read before a close is not.
        while (!ending.signal.aborted || (failure && waiting.length > 0)) {
          const push = waiting.shift();
          if (push) yield push;
          else await nextChange();
        }
        if (failure) throw failure;
      } finally {
        close();
      }
    },
  };
}
