import { useState } from 'react';
import { bind, type Binding } from './keys/key-table';
import { draftOf, type Draft } from './line-editor';

/**
 * The keys that step through earlier lines, newest first. Once something is typed, they go only to
 * lines that hold it, and back down to what was typed.
 */
export function useRecall(
  history: readonly string[],
  draft: Draft,
  { initial, change }: { initial: string; change: (draft: Draft) => void },
): Binding[] {
  const [last, setLast] = useState<{ lines: string[]; at: number }>();
  const step = (by: number): void => {
    const wanted = draft.text === initial ? '' : draft.text.toLowerCase();
    const earlier = history.filter(
      (line) => line !== draft.text && line.toLowerCase().includes(wanted),
    );
    const { lines, at } =
      last && last.lines[last.at] === draft.text
        ? last
        : { lines: [draft.text, ...earlier], at: 0 };
    const line = lines[at + by];
    if (line === undefined) return;
    setLast({ lines, at: at + by });
    change(draftOf(line));
  };
  return history.length > 0 ? [bind('earlier', () => step(1)), bind('later', () => step(-1))] : [];
}
