import { PassThrough } from 'node:stream';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { Keyboard } from './keyboard';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

function open() {
  const source = new PassThrough();
  const events = { interrupt: vi.fn(), redraw: vi.fn(), suspend: vi.fn(), typed: vi.fn() };
  const keyboard = new Keyboard(source, events);
  return { keyboard, events, arrive: (text) => source.emit('data', text) };
}

it('joins an arrow key that a slow link splits, and passes on a lone Escape', () => {
  const { keyboard, arrive } = open();
  arrive('j\x1b');
  expect(keyboard.read()).toBe('j');
  arrive('[');
  arrive('B');
  expect(keyboard.read()).toBe('\x1b[B');

  arrive('\x1b');
  vi.runAllTimers();
  expect(keyboard.read()).toBe('\x1b');
});

it('finds Ctrl-C among keys that arrive together', () => {
  const { keyboard, events, arrive } = open();
  arrive('jj\x03');
  expect(keyboard.read()).toBe('jj');
  expect(events.interrupt).toHaveBeenCalledOnce();
});

it('obeys no control key in pasted text', () => {
  const { events, arrive } = open();
  arrive('\x1b[200~a\x1ab\x1b[201~');
  expect(events.suspend).not.toHaveBeenCalled();
  arrive('j\x1a');
  expect(events.suspend).toHaveBeenCalledOnce();
});
