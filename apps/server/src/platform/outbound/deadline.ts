import type { Socket } from 'node:net';
import { formatDuration, type Timings } from '@parapet/core';
import { OutboundFailure } from './failure';

const PHASE_OF_STEP: Record<string, keyof Timings | undefined> = {
  DNS: 'dns',
  'a connection': 'connect',
  'a tunnel': 'connect',
  'the TLS handshake': 'tls',
  'a response': 'firstByte',
};

/** One time limit over every step of a request, which also owns the request's sockets. */
export class Deadline {
  /** Of the steps that have ended. */
  readonly timings: Timings = { dns: 0, connect: 0, tls: 0, firstByte: 0 };
  private readonly sockets: Socket[] = [];
  private readonly timer: NodeJS.Timeout;
  private readonly cancel = (): void => this.fail(this.signal?.reason);
  private interrupt: (reason: unknown) => void = () => {};
  private waitingFor = '';

  constructor(
    milliseconds: number,
    private readonly signal?: AbortSignal,
  ) {
    this.timer = setTimeout(() => {
      const message = `Timed out after ${formatDuration(milliseconds)} waiting for ${this.waitingFor}`;
      this.fail(new OutboundFailure('timeout', message));
    }, milliseconds);
    signal?.addEventListener('abort', this.cancel);
  }

  /** Steps run one at a time. `what` finishes the sentence "Timed out waiting for". */
  waitFor<T>(what: string, step: () => Promise<T>): Promise<T> {
    this.signal?.throwIfAborted();
    this.waitingFor = what;
    const [phase, started] = [PHASE_OF_STEP[what], performance.now()];
    return new Promise((resolve, reject) => {
      this.interrupt = reject;
      step().then((result) => {
        if (phase) this.timings[phase] += performance.now() - started;
        resolve(result);
      }, reject);
    });
  }

  own<S extends Socket>(socket: S): S {
    // Each step listens for its own errors; one that falls between steps must not end the process.
    socket.on('error', () => {});
    this.sockets.push(socket);
    return socket;
  }

  closeSockets(): void {
    for (const socket of this.sockets.splice(0).reverse()) socket.destroy();
  }

  end(): void {
    clearTimeout(this.timer);
    this.signal?.removeEventListener('abort', this.cancel);
    this.closeSockets();
  }

  private fail(reason: unknown): void {
    this.interrupt(reason);
    this.end();
  }
}
