import { SECOND, type Push } from '@parapet/core';
import type { ApiClient } from './client';
import type { Socket } from './transport';

export const CONNECTION_LOST = 'Real-time connection lost. Attempting to reconnect...';

export type LiveStatus = 'connecting' | 'connected' | 'lost';

export interface LiveTimings {
  firstAttemptMs: number;
  retryMs: number;
  /** A connection that says nothing for twice this long, though asked, counts as lost. */
  heartbeatMs: number;
}

const LIVE_TIMINGS: LiveTimings = {
  firstAttemptMs: SECOND,
  retryMs: 10 * SECOND,
  heartbeatMs: 15 * SECOND,
};

export interface LiveListener {
  onPush(push: Push): void;
  /** `heardAt` is now, but for a connection that went silent some time before it was given up. */
  onStatus(status: LiveStatus, heardAt: Date): void;
}

export function readPush(text: string): Push | null {
  try {
    const push = JSON.parse(text) as Push | null;
    return typeof push?.type === 'string' ? push : null;
  } catch {
    return null;
  }
}

/** Keeps a socket to the server open until the returned function is called. */
export function connectLive(
  client: ApiClient,
  listener: LiveListener,
  timings: Partial<LiveTimings> = {},
): () => void {
  const { firstAttemptMs, retryMs, heartbeatMs } = { ...LIVE_TIMINGS, ...timings };
  let timer = setTimeout(attempt, firstAttemptMs);
  let current: Socket | null = null;

  function hangUp(): void {
    const socket = current;
    current = null;
    clearTimeout(timer);
    socket?.close();
  }

  function lose(heardAt = new Date()): void {
    hangUp();
    timer = setTimeout(attempt, retryMs);
    listener.onStatus('lost', heardAt);
  }

  function attempt(): void {
    const heard = (): void => {
      const heardAt = new Date();
      clearTimeout(timer);
      timer = setTimeout(() => {
        socket.send(JSON.stringify({ type: 'ping', data: null }));
        timer = setTimeout(() => lose(heardAt), heartbeatMs);
      }, heartbeatMs);
    };
    const socket: Socket = client.openSocket({
      onOpen() {
        if (socket !== current) return;
        heard();
        listener.onStatus('connected', new Date());
      },
      onMessage(text) {
        if (socket !== current) return;
        heard();
        const push = readPush(text);
        if (push && push.type !== 'pong') listener.onPush(push);
      },
      onClose() {
        if (socket === current) lose();
      },
    });
    current = socket;
  }

  return hangUp;
}
