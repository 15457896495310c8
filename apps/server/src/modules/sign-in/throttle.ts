import { HOUR, MINUTE, SECOND } from '@parapet/core';

/** Failures older than this are forgotten. */
export const THROTTLE_WINDOW = HOUR;

const FREE_FOR_PAIR = 5;
const FIRST_PAIR_PAUSE = 30 * SECOND;
const LONGEST_PAIR_PAUSE = 15 * MINUTE;
const FREE_FOR_SENDER = 30;
const SENDER_PAUSE = MINUTE;
const FREE_FOR_ACCOUNT = 20;
const ACCOUNT_PAUSE = 5 * MINUTE;

/** The times of recent failures, newest first. */
export interface Failures {
  /** Of this name from this sender, since it last signed in from there. */
  pair: number[];
  sender: number[];
  account: number[];
  /** The account has signed in from this network before. */
  knownNetwork: boolean;
}

/**
 * When the next guess is allowed. Every pause ends, a refused guess does not lengthen it, and
 * guesses from elsewhere never hold up the owner's usual network.
 */
export function nextGuessAt({ pair, sender, account, knownNetwork }: Failures): number {
  const after = (times: number[], free: number, pause: number): number =>
    times.length >= free ? (times[0] ?? 0) + pause : 0;
  const pairPause = Math.min(
    FIRST_PAIR_PAUSE * 2 ** (pair.length - FREE_FOR_PAIR),
    LONGEST_PAIR_PAUSE,
  );
  return Math.max(
    after(pair, FREE_FOR_PAIR, pairPause),
    after(sender, FREE_FOR_SENDER, SENDER_PAUSE),
    knownNetwork ? 0 : after(account, FREE_FOR_ACCOUNT, ACCOUNT_PAUSE),
  );
}
