import { looksObservable } from '@parapet/api-client';
import type { ShownValue } from './shown-values';

/** Only the start of a long text is searched for addresses, domains and hashes. */
const SEARCHED_LENGTH = 4000;
const LONGEST_VALUE = 300;
const MOST_VALUES = 200;
/** In a JSON record, a key such as `host.name` would pass for a domain, and an escape for letters. */
const JSON_SYNTAX = /"[\w.@-]+"\s*:|\\(?:u[\da-f]{4}|.)/gi;

/** The words of a text, and for `host:port` or `key:value` its parts too. */
function observablesIn({ label, text }: ShownValue): ShownValue[] {
  const start = text.slice(0, SEARCHED_LENGTH);
  const prose = start.startsWith('{"') ? start.replaceAll(JSON_SYNTAX, ' ') : start;
  const words = prose.match(/[\w.:-]+/g) ?? [];
  return words
    .map((word) => word.replace(/(?:\.+|(?<!:):)$/, ''))
    .flatMap((word) => (looksObservable(word) ? word : word.split(':').filter(looksObservable)))
    .map((word) => ({ label: `In ${label}`, text: word, kind: 'observable' }));
}

const fieldOf = ({ eventField, field }: ShownValue): string | undefined => eventField ?? field;

/** A time is never met again, and a figure or a badge means something only in its own field. */
function isWorthAPivot(value: ShownValue): boolean {
  const { kind, text } = value;
  if (value.isRaw || kind === 'ago' || kind === 'time' || text.length > LONGEST_VALUE) return false;
  return kind === 'quantity' || kind === 'badge' ? Boolean(fieldOf(value)) : true;
}

export const isObservable = ({ kind, text }: ShownValue): boolean =>
  kind === 'observable' || looksObservable(text);

/** What can be pivoted on, addresses and their like first, with those that a text only mentions. */
export function pivotValues(shown: readonly ShownValue[]): ShownValue[] {
  const whole = shown.filter(isWorthAPivot);
  const mentioned = shown
    .filter(({ kind }) => kind === 'text' || kind === 'code')
    .flatMap(observablesIn);
  const ranked = [
    ...whole.filter(isObservable),
    ...mentioned,
    ...whole.filter((one) => !isObservable(one)),
  ];
  const exact = new Set(whole.filter(fieldOf).map(({ text }) => text));
  const seen = new Set<string>();
  return ranked
    .filter((value) => {
      // A value whose field is known offers all that the same text elsewhere would.
      const key = `${fieldOf(value) ?? ''} ${value.text}`;
      const isRepeat = seen.has(key) || (!fieldOf(value) && exact.has(value.text));
      seen.add(key);
      return !isRepeat;
    })
    .slice(0, MOST_VALUES);
}
