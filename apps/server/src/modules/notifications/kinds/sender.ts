import type { Socket } from 'node:net';
import type { ChannelKind, Destination } from '@parapet/core';
import type { Bulletin, Notice } from '../notice';

/** The way out, on behalf of the channel's organisation. Both reject with a `SendFailure`. */
export interface Line {
  now: Date;
  postJson(url: string | URL, body: string, headers?: Record<string, string>): Promise<void>;
  converse(host: string, port: number, work: (socket: Socket) => Promise<unknown>): Promise<void>;
}

/** One kind of channel. Add a file, and a line in `senders.ts`. */
export interface Sender<Kind extends ChannelKind> {
  send(destination: Destination<Kind>, bulletin: Bulletin, line: Line): Promise<void>;
  /**
   * How alerts that came together are split into messages; by default they are one. `unfinished`
   * are the earlier digests that still have an unclosed alert.
   */
  split?(notices: Notice[], unfinished: ReadonlySet<string>): Notice[][];
}

/** Its message is shown to administrators, so it never quotes a secret or the service's own words. */
export class SendFailure extends Error {
  constructor(
    message: string,
    /** Null when trying again cannot help. */
    readonly retryAfterMs: number | null = 0,
  ) {
    super(message);
  }
}

/** Under a base address that may have a path of its own. */
export function under(base: string, path: string): string {
  return base.replace(/\/*$/, path);
}
