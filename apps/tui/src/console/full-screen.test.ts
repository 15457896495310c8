import { expect, it } from 'vitest';
import { FullScreen } from './full-screen';

function open() {
  const sent = [];
  const screen = new FullScreen({ columns: 80, rows: 24, write: (text) => sent.push(text) });
  screen.enter();
  screen.write('one\ntwo\nthree');
  sent.length = 0;
  return { screen, sent };
}

it('sends only the lines that changed, and nothing when none did', () => {
  const { screen, sent } = open();
  screen.write('one\ntwo\nthree');
  expect(sent).toEqual([]);

  screen.write('one\nchanged\nthree');
  expect(sent.join('')).toContain('\x1b[2;1H\x1b[2Kchanged');
  expect(sent.join('')).not.toMatch(/one|three|2J/);
});

it('draws everything again after a resize', () => {
  const { screen, sent } = open();
  screen.forget();
  screen.write('one\ntwo\nthree');
  expect(sent.join('')).toMatch(/2J.*one.*two.*three/);
});

it('gives the terminal back once, and draws nothing after that', () => {
  const { screen, sent } = open();
  screen.leave();
  screen.leave();
  screen.write('late');
  expect(sent).toEqual([expect.stringContaining('\x1b[?25h\x1b[?1049l')]);
});
