import { setTimeout as sleep } from 'node:timers/promises';
import { formatDuration, MINUTE, SECOND } from '@parapet/core';
import { ExplorerFailure } from '@parapet/engines';
import { VERSION } from '../../platform/config/version';
import type { OutboundRequest, OutboundResponse } from '../../platform/outbound/door';
import { OutboundFailure } from '../../platform/outbound/failure';
import type { Clock } from '../../platform/time/clock';
import { statusFailure } from '../sources/source-failure';
import { KINDS } from './explorer-kinds';
import type { ExplorerRow } from './explorer.entity';

const TIMEOUT = 30 * SECOND;
/** A page of 25 large CoinJoins is about 10 MB. */
const MAX_REPLY_BYTES = 32_000_000;
/** Blockscout's free plan allows five requests a second. */
const HOSTED_SPACING = SECOND / 4;
/** A request that is told to wait no longer than this is sent once more. */
const SHORT_WAIT = 5 * SECOND;
const DEFAULT_WAIT = MINUTE;
const LONGEST_WAIT = 60 * MINUTE;

const MEANINGS: Record<number, string> = {
  400: 'The explorer refuses the request; it may serve another network (400 Bad Request)',
  402: "The explorer wants a key, or this key's credit is used up (402 Payment Required)",
};

export interface Asking {
  signal?: AbortSignal;
  /** Called before each request. What it throws is passed on. */
  onRequest?: () => void;
}

/** The requests to one explorer, from all callers: spaced out, and held back when it asks for that. */
export class ExplorerLine {
  private nextTurn = 0;
  private pausedUntil = 0;

  constructor(
    private readonly explorer: Pick<ExplorerRow, 'kind' | 'url' | 'hosted'>,
    private readonly key: string | null,
    private readonly send: (request: OutboundRequest) => Promise<OutboundResponse>,
    private readonly clock: Clock,
  ) {}

  async ask(path: string, query: Record<string, string>, asking: Asking): Promise<unknown> {
    let response = await this.request(path, query, asking);
    if (response.status === 429 && this.pause() <= SHORT_WAIT)
      response = await this.request(path, query, asking);

    const { status, body } = response;
    if (status === 429) throw this.tooFast();
    if (status !== 200) {
      const message = MEANINGS[status] ?? statusFailure(response, this.clock.now()).message;
      throw new ExplorerFailure(message, status);
    }
    if (!('bytes' in body)) throw new ExplorerFailure(body.message);
    try {
      return JSON.parse(body.bytes.toString());
    } catch {
      throw new ExplorerFailure(
        "The reply is not JSON. Is this the address of the explorer's API?",
      );
    }
  }

  private async request(
    path: string,
    query: Record<string, string>,
    { signal, onRequest }: Asking,
  ): Promise<OutboundResponse> {
    await this.turn(signal);
    onRequest?.();
    const { key } = this;
    const { apiRoot, keyParameter } = KINDS[this.explorer.kind];
    const url = new URL(apiRoot(this.explorer.url) + path);
    url.search = String(
      new URLSearchParams({ ...query, ...(key && keyParameter && { [keyParameter]: key }) }),
    );
    const response = await this.send({
      url: url.href,
      headers: {
        accept: 'application/json',
        'user-agent': `Parapet/${VERSION}`,
        ...(key && !keyParameter && { authorization: `Bearer ${key}` }),
      },
      // A redirect would tell the address to a server that nobody chose.
      maxRedirects: 0,
      maxBytes: MAX_REPLY_BYTES,
      timeoutMs: TIMEOUT,
      signal,
    }).catch((error: unknown) => {
      throw error instanceof OutboundFailure ? new ExplorerFailure(error.message) : error;
    });
    if (response.status === 429)
      this.pausedUntil = this.clock.now().getTime() + this.askedWait(response);
    return response;
  }

  private async turn(signal?: AbortSignal): Promise<void> {
    if (this.pause() > SHORT_WAIT) throw this.tooFast();
    const now = performance.now();
    const turn = Math.max(this.nextTurn, now + this.pause());
    this.nextTurn = turn + (this.explorer.hosted ? HOSTED_SPACING : 0);
    if (turn <= now) return;
    await sleep(turn - now, undefined, { signal });
    if (this.pause() > SHORT_WAIT) throw this.tooFast();
  }

  private askedWait(response: OutboundResponse): number {
    const { answer } = statusFailure(response, this.clock.now());
    // Blockscout's own header is in milliseconds.
    const reset = Number(response.headers['x-ratelimit-reset']?.[0]);
    return Math.min(answer?.waitMs || (reset > 0 ? reset : DEFAULT_WAIT), LONGEST_WAIT);
  }

  private pause(): number {
    return Math.max(this.pausedUntil - this.clock.now().getTime(), 0);
  }

  private tooFast(): ExplorerFailure {
    const wait = formatDuration(Math.ceil(this.pause() / SECOND) * SECOND);
    return new ExplorerFailure(`The explorer asks for fewer requests. Try again in ${wait}`, 429);
  }
}
