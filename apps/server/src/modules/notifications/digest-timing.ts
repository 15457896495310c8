import { MINUTE, SECOND } from '@parapet/core';
import type { WaitingNoticeRow } from './notification.entity';

/** Notices go once none has come for `quiet`, or once the first has waited for `longest`. */
interface Patience {
  quiet: number;
  longest: number;
}

const STORM_FROM = 3;

// 90 seconds outlast the shortest check interval, over which the sites of one outage fail one by one.
export const FOR_A_FEW: Patience = { quiet: 5 * SECOND, longest: 90 * SECOND };
// Failing sites are checked again every 20 seconds, so they can be confirmed down in waves.
const IN_A_STORM: Patience = { ...FOR_A_FEW, quiet: 25 * SECOND };
// Good news can wait, and sites that have been down for long are checked only every five minutes.
const FOR_STRAGGLERS: Patience = { quiet: MINUTE, longest: 6 * MINUTE };

function patienceFor(waiting: WaitingNoticeRow[], unfinished: ReadonlySet<string>): Patience {
  const notices = waiting.map(({ notice }) => notice);
  if (notices.every(({ type }) => type === 'closed')) {
    if (notices.some(({ digestId }) => digestId && unfinished.has(digestId))) return FOR_STRAGGLERS;
    // The last of a digest has closed, and there is nothing left to wait for.
    if (notices.every(({ digestId }) => digestId)) return FOR_A_FEW;
  }
  const news = notices.filter(({ type }) => type !== 'reminder');
  return news.length >= STORM_FROM ? IN_A_STORM : FOR_A_FEW;
}

/** `waiting` is oldest first. `unfinished` are the digests that still have an unclosed alert. */
export function isDue(
  waiting: WaitingNoticeRow[],
  unfinished: ReadonlySet<string>,
  now: Date,
): boolean {
  const [first, last] = [waiting[0], waiting.at(-1)];
  if (!first || !last) return false;
  const age = ({ createdAt }: WaitingNoticeRow): number => now.getTime() - Date.parse(createdAt);
  const { quiet, longest } = patienceFor(waiting, unfinished);
  return age(last) >= quiet || age(first) >= longest;
}
