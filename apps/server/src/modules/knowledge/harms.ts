import { HARMS, type Ground, type Harm } from '@parapet/core';
import type { EntityRow } from './knowledge.entity';

const WORDS: Record<Harm, RegExp> = {
  extortion: /\b(?:extort\w*|ransom(?:ware|s)?)\b/i,
  sabotage: /\b(?:sabotag\w+|destructive|data destruction|wipers?)\b/i,
  disruption:
    /\b(?:disrupt(?:ive|ions?|ing|s)?|denial[ -]of[ -]service|ddos|defac(?:ed?|ing|ements?))\b/i,
};
const DENIED =
  /(?:\b(?:no|not(?! only| just| limited)|never|without|unlike|rather than|instead of)|n['’]t)\b[^,;]*$/i;
// There, it is the group that was disrupted.
const TAKEDOWN = /\b(?:law enforcement|take-?downs?|police|arrest\w*|seiz\w+)\b/i;
const SENTENCE_END = /(?<=[.!?])\s+(?=[\p{Lu}"“])|\n+/u;
const WORDS_AROUND = 120;

function quote(sentence: string, harm: Harm): string | undefined {
  const at = sentence.search(WORDS[harm]);
  if (at < 0 || DENIED.test(sentence.slice(Math.max(at - WORDS_AROUND, 0), at))) return undefined;
  if (harm === 'disruption' && TAKEDOWN.test(sentence)) return undefined;
  const [start, end] = [Math.max(at - WORDS_AROUND, 0), at + WORDS_AROUND];
  const words = sentence.slice(start, end).trim();
  const opened = start > 0 ? words.replace(/^\S*\s/, '… ') : words;
  return end < sentence.length ? opened.replace(/\s\S*$/, ' …') : opened;
}

/** For each harm, the first words in which a source ascribes it: a stated motive, or else prose. */
export function groundsOf(statements: readonly EntityRow[]): Ground[] {
  const passages = statements
    .toReversed()
    .flatMap(({ says: { motives = [], description = '' }, source }) =>
      [...motives, ...description.split(SENTENCE_END)].map((sentence) => ({ sentence, source })),
    );
  return HARMS.flatMap((activity) => {
    for (const { sentence, source } of passages) {
      const words = quote(sentence, activity);
      if (words) return { activity, words, source };
    }
    return [];
  });
}
