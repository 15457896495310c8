import { STATUS_CODES } from 'node:http';
import { DAY, SECOND } from '@parapet/core';
import type { HopResponse } from '../../platform/outbound/door';

const LONGEST_WAIT = 2 * DAY;

/** Why a fetch failed, in plain words that quote neither the reply nor the address. */
export class SourceFailure extends Error {
  constructor(
    message: string,
    readonly answer?: { status: number; waitMs: number },
  ) {
    super(message);
  }
}

const MEANINGS: Record<number, string> = {
  401: 'The server wants a key or password, or refuses this one',
  403: 'The server refuses access; check the key',
  404: 'The server has nothing at that address',
  406: 'The server does not speak this protocol, or this version of it',
  429: 'The server asks for fewer requests',
};

function askedWait(written: string | undefined, now: Date): number {
  if (!written) return 0;
  const wait = /^\d+$/.test(written)
    ? Number(written) * SECOND
    : Date.parse(written) - now.getTime();
  return wait > 0 ? Math.min(wait, LONGEST_WAIT) : 0;
}

export function statusFailure({ status, headers }: HopResponse, now: Date): SourceFailure {
  const meaning =
    MEANINGS[status] ??
    (status >= 500 ? 'The server has a fault' : 'The server did not send the data');
  const waitMs = askedWait(headers['retry-after']?.[0], now);
  return new SourceFailure(`${meaning} (${`${status} ${STATUS_CODES[status] ?? ''}`.trim()})`, {
    status,
    waitMs,
  });
}
