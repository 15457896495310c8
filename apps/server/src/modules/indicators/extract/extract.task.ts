import type { ExtractedValue, Extraction } from '@parapet/core';
import { findIndicators, normalIndicator } from '@parapet/engines';
import { defineTask } from '../../../platform/workers/task';

const CONTEXT_CHARACTERS = 60;
const LONGEST_SHOWN = 200;
const ONE_WORD = /^[^\s#]\S*$/;

function inProse(text: string): ExtractedValue[] {
  return findIndicators(text).map(({ type, value, line, doubt = null, start, end }) => {
    const before = text.slice(Math.max(start - CONTEXT_CHARACTERS, 0), start).split('\n');
    const after = text.slice(end, end + CONTEXT_CHARACTERS).split('\n');
    const context = `${before.at(-1)}…${after[0]}`.trim();
    return { type, value, line, doubt, context: context === '…' ? '' : context };
  });
}

/** A word alone on its line is read as a look-up reads it, which takes more forms than prose has. */
function extract(text: string): Extraction {
  const found = new Map(inProse(text).map((one) => [one.value, one]));
  const unread = new Set<string>();
  for (const [index, line] of text.split('\n').entries()) {
    const word = line.trim();
    if (!ONE_WORD.test(word)) continue;
    const whole = normalIndicator(word);
    if (whole && !found.has(whole.value))
      found.set(whole.value, { ...whole, line: index + 1, doubt: null, context: '' });
    if (!whole && findIndicators(word).length === 0) unread.add(word.slice(0, LONGEST_SHOWN));
  }
  return { found: [...found.values()].sort((a, b) => a.line - b.line), unread: [...unread] };
}

export const extractValues = defineTask('extract-values', (text: string) =>
  Promise.resolve(extract(text.replace(/\r\n?/g, '\n'))),
);
