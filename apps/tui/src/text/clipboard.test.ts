import { expect, it } from 'vitest';
import { clipboardSequence } from './clipboard';

it('asks the terminal to copy, and inside tmux asks tmux to pass that on too', () => {
  const plain = '\x1b]52;c;w6k=\x07';
  expect(clipboardSequence('é', {})).toBe(plain);
  expect(clipboardSequence('é', { TMUX: '1' })).toBe(`${plain}\x1bPtmux;\x1b${plain}\x1b\\`);
});

it('refuses more than a terminal would take', () => {
  expect(() => clipboardSequence('x'.repeat(80_000), {})).toThrow('Not copied');
});
