import type { Completion } from '@parapet/api-client';
import { messageOf } from '@parapet/core';
import { useEffect, useEffectEvent, useState } from 'react';
import { faint, fit, gap, lineWidth, span, type Line } from '../text/line';
import { LONGEST_HOLD_MS } from './keys/key-router';
import { bind, type Binding } from './keys/key-table';
import { replaceFrom, type Draft } from './line-editor';

export interface Suggestions {
  /** Where the part that they replace begins. */
  start: number;
  options: readonly Completion[];
}

/** Is given the text before the cursor, and a signal for when that has changed. */
export type Suggest = (before: string, signal: AbortSignal) => Promise<Suggestions>;

export const NO_SUGGESTIONS: Suggestions = { start: 0, options: [] };

interface Answer extends Suggestions {
  failure?: string;
}

/** Tab has put one of several in the line, and the next Tab puts the next in its place. */
interface Round extends Answer {
  at: number;
  draft: Draft;
}

async function answerOf(
  suggest: Suggest | undefined,
  before: string,
  signal: AbortSignal,
): Promise<Answer> {
  try {
    return (await suggest?.(before, signal)) ?? NO_SUGGESTIONS;
  } catch (error) {
    return { ...NO_SUGGESTIONS, failure: messageOf(error) };
  }
}

function strip({ options, failure }: Answer, at: number | undefined, width: number): Line {
  if (failure) return fit([faint(`No suggestions: ${failure}`)], width);
  const labels = options.map(({ label }, index) => [
    index === at ? span(label, { inverse: true }) : faint(label),
    gap(2),
  ]);
  const upToChosen = labels.slice(0, (at ?? 0) + 1);
  const fits = (_: Line, from: number): boolean =>
    lineWidth(upToChosen.slice(from).flat()) <= width;
  const first = upToChosen.findIndex(fits);
  const detail = options[at ?? 0]?.detail;
  const explained =
    detail && (at !== undefined || options.length === 1) ? [faint(`(${detail})`)] : [];
  return fit([...labels.slice(first < 0 ? (at ?? 0) : first).flat(), ...explained], width);
}

/** Completion by Tab, and a line that shows what Tab would offer. */
export function useCompletion(
  suggest: Suggest | undefined,
  draft: Draft,
  change: (draft: Draft) => void,
): { keys: Binding[]; line: (width: number) => Line } {
  const [lastRound, setRound] = useState<Round>();
  const [shown, setShown] = useState<Answer & { before?: string }>(NO_SUGGESTIONS);
  const round = lastRound?.draft === draft ? lastRound : undefined;
  const before = suggest && !round ? draft.text.slice(0, draft.cursor) : undefined;

  const ask = useEffectEvent((typed: string, signal: AbortSignal) =>
    answerOf(suggest, typed, signal),
  );
  useEffect(() => {
    if (before === undefined) return undefined;
    const outdated = new AbortController();
    void ask(before, outdated.signal).then(
      (answer) => outdated.signal.aborted || setShown({ ...answer, before }),
    );
    return () => outdated.abort();
  }, [before]);

  async function complete(key: string): Promise<void> {
    // Tab can arrive with the letters before it, when the line still shows older suggestions.
    const known = round ?? (shown.before === before ? shown : undefined);
    const answer =
      known ?? (await answerOf(suggest, before ?? '', AbortSignal.timeout(LONGEST_HOLD_MS)));
    const { start, options } = answer;
    const from = round?.at ?? (key === 'tab' ? -1 : 0);
    const at = (from + (key === 'tab' ? 1 : -1) + options.length) % options.length;
    const chosen = options[at];
    if (!chosen) return;
    const completed = replaceFrom(draft, start, chosen.text);
    if (options.length > 1) setRound({ ...answer, at, draft: completed });
    change(completed);
  }

  return {
    keys: suggest ? [bind('complete', complete)] : [],
    line: (width) => strip(round ?? shown, round?.at, width),
  };
}
