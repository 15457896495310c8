import { fit, lineWidth, span, spanWidth, type Line } from '../text/line';
import { characters, segmenter } from '../text/width';
import { bind, type Binding, type KEYS } from './keys/key-table';

/** A line being typed. The cursor is an index into the text, between two characters. */
export interface Draft {
  text: string;
  cursor: number;
}

export const draftOf = (text: string): Draft => ({ text, cursor: text.length });

/** Where a key leads. An emoji, or a letter with its accents, is one step. */
type Target = (draft: Draft) => number;

const start: Target = () => 0;
const end: Target = ({ text }) => text.length;
const left: Target = ({ text, cursor }) =>
  segmenter.segment(text).containing(cursor - 1)?.index ?? 0;
const right: Target = ({ text, cursor }) => {
  const next = segmenter.segment(text).containing(cursor);
  return next ? next.index + next.segment.length : cursor;
};

// Dots and hyphens are within a word, so that a field's name or an address is one.
const WORD = /[\p{L}\p{M}\p{N}_.@-]+/gu;
const wordLeft: Target = ({ text, cursor }) =>
  [...text.slice(0, cursor).matchAll(WORD)].at(-1)?.index ?? 0;
const wordRight: Target = ({ text, cursor }) => {
  const [next] = text.slice(cursor).matchAll(WORD);
  return next ? cursor + next.index + next[0].length : text.length;
};

/** Puts `inserted` in place of all between `from` and the cursor. */
export function replaceFrom({ text, cursor }: Draft, from: number, inserted: string): Draft {
  const head = text.slice(0, Math.min(from, cursor)) + inserted;
  return { text: head + text.slice(Math.max(from, cursor)), cursor: head.length };
}

/** Pasted lines are joined, unless the field is one that keeps them. */
export function insert(draft: Draft, typed: string, keepsLines = false): Draft {
  const text = keepsLines ? typed : typed.split('\n').filter(Boolean).join(' ');
  return replaceFrom(draft, draft.cursor, text);
}

/** The keys of a shell's prompt. */
export function editingKeys(draft: Draft, change: (draft: Draft) => void): Binding[] {
  const move = (name: keyof typeof KEYS, to: Target): Binding =>
    bind(name, () => change({ ...draft, cursor: to(draft) }));
  const erase = (name: keyof typeof KEYS, to: Target): Binding =>
    bind(name, () => change(replaceFrom(draft, to(draft), '')));
  return [
    move('cursorLeft', left),
    move('cursorRight', right),
    move('wordLeft', wordLeft),
    move('wordRight', wordRight),
    move('lineStart', start),
    move('lineEnd', end),
    erase('erase', left),
    erase('eraseNext', right),
    erase('eraseWord', wordLeft),
    erase('eraseNextWord', wordRight),
    erase('eraseToStart', start),
    erase('eraseToEnd', end),
  ];
}

export const masked = (text: string): string => text.replaceAll(/./gsu, '•');

/** As much of the end of a text as fits. */
function tail(text: string, width: number): Line {
  // No character that is worth showing takes more code units for each column than this.
  const near = text.slice(-width * 8);
  if (near === text && spanWidth(span(text)) <= width) return [span(text)];
  let kept = '';
  let room = width - 1;
  for (const segment of characters(near).toReversed()) {
    room -= spanWidth(span(segment));
    if (room < 0) break;
    kept = segment + kept;
  }
  return [span(`…${kept}`)];
}

/** No wider than `width`, with the cursor in view, and some of what follows it. */
export function draftLine(draft: Draft, width: number, isSecret = false): Line {
  const part = (from: number, to?: number): string =>
    isSecret ? masked(draft.text.slice(from, to)) : draft.text.slice(from, to);
  const next = right(draft);
  const under = span(part(draft.cursor, next) || ' ', { inverse: true });
  const after = span(part(next));
  const ahead = Math.min(spanWidth(after), Math.floor(width / 3));
  const before = tail(part(0, draft.cursor), Math.max(width - spanWidth(under) - ahead, 1));
  const line = [...before, under, after];
  return lineWidth(line) > width ? fit(line, width) : line;
}
