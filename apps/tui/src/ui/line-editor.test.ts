import fc from 'fast-check';
import { setImmediate } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { lineWidth } from '../text/line';
import { KeyReader } from './keys/key-presses';
import { KeyRouter } from './keys/key-router';
import { draftLine, draftOf, editingKeys, insert } from './line-editor';

const [LEFT, DELETE, HOME, CTRL_LEFT] = ['\x1b[D', '\x1b[3~', '\x1b[H', '\x1b[1;5D'];

/** The line after a terminal has sent these inputs, with a bar at the cursor. */
function typed(...inputs: string[]) {
  let draft = draftOf('');
  const change = (next) => (draft = next);
  const router = new KeyRouter(() => {
    listen();
    router.handleNext();
  });
  const listen = () =>
    router.setLayer('line', {
      bindings: editingKeys(draft, change),
      onText: (text) => change(insert(draft, text)),
    });
  listen();
  const reader = new KeyReader();
  for (const input of inputs) router.press(reader.read(input));
  return `${draft.text.slice(0, draft.cursor)}|${draft.text.slice(draft.cursor)}`;
}

it.each([
  ['types at the cursor', `ac${LEFT}b`, 'ab|c'],
  ['tells Delete from Backspace', `abc${LEFT}${LEFT}${DELETE}\x7f`, '|c'],
  ['stops at both ends', `a${DELETE}${HOME}\x7f${LEFT}`, '|a'],
  ['erases a value, and not its field', 'source.ip:203.0.113.7 \x17', 'source.ip:|'],
  ['moves by words', `one two three${CTRL_LEFT}\x1bb\x1bf`, 'one two| three'],
  ['erases to either end', `one two three${CTRL_LEFT}\x0b${CTRL_LEFT}\x15`, '|two '],
  ['takes an emoji or an accent as one character', 'a👩‍👩‍👧e\u0301\x7f\x7f', 'a|'],
  ['types nothing for a key that it does not know', 'a\x1b[15~\x1bOP\x1b[Ib', 'ab|'],
])('%s', (_name, input, expected) => {
  expect(typed(input)).toBe(expected);
});

it('takes a paste as text, in however many pieces it comes', () => {
  expect(typed('a \x1b[200~one\r\n', '\x15two\r\x1b[20', '1~!')).toBe('a one \x15two!|');
});

it('runs no key for a paste outside a field, and both for Escape with a letter on its heels', () => {
  const ran = [];
  const router = new KeyRouter(() => router.handleNext());
  const keys = ['d', 'escape', 'enter'] as const;
  router.setLayer('list', {
    bindings: [{ keys, label: '', group: 'Row', run: (key) => ran.push(key) }],
  });
  router.press(new KeyReader().read('\x1b[200~dd\r\x1b[201~\x1bd'));
  expect(ran).toEqual(['escape', 'd']);
});

it('keeps the cursor in view, within the width, whatever the line holds', () => {
  const characters = fc.array(fc.constantFrom('a', ' ', '漢', '🔥', '\x1b', '\u202e'), {
    maxLength: 60,
  });
  fc.assert(
    fc.property(characters, characters, fc.integer({ min: 14, max: 60 }), (head, rest, width) => {
      const line = draftLine(
        { text: `${head.join('')}X${rest.join('')}`, cursor: head.join('').length },
        width,
      );
      expect(lineWidth(line)).toBeLessThanOrEqual(width);
      expect(line.find(({ inverse }) => inverse)?.text).toBe('X');
    }),
    { seed: 1, numRuns: 100 },
  );
});

it('holds keys for a dialog that loads, and drops them at Escape', async () => {
  const ran = [];
  const answers = [];
  const router = new KeyRouter(() => queueMicrotask(() => router.handleNext()));
  const load = () => new Promise((resolve) => answers.push(resolve));
  router.setLayer('list', {
    bindings: [
      { keys: ['E'], label: '', group: 'Row', run: load },
      { keys: ['c', 'd', 'escape'], label: '', group: 'Row', run: (key) => ran.push(key) },
    ],
  });
  router.press(['E', 'c']);
  await setImmediate();
  expect(ran).toEqual([]);
  answers[0]();
  await setImmediate();
  router.press(['E', 'd']);
  router.press(['escape']);
  await setImmediate();
  expect(ran).toEqual(['c', 'escape']);
});
