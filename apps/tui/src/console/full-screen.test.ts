import xterm from '@xterm/headless';
import fc from 'fast-check';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { FullScreen } from './full-screen';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

function open(columns = 80, rows = 24) {
  const sent = [];
  const screen = new FullScreen({ columns, rows, write: (text) => sent.push(text) });
  screen.enter();
  screen.write('one\ntwo\nthree');
  vi.advanceTimersByTime(1000);
  return { screen, sent, opening: sent.splice(0) };
}

// Its tables are those of Unicode 6, in which an emoji takes one column.
async function emulate(sent, cols, rows) {
  vi.useRealTimers();
  const terminal = new xterm.Terminal({ cols, rows, allowProposedApi: true });
  await new Promise((resolve) => terminal.write(sent.join(''), resolve));
  return Array.from({ length: rows }, (_, row) => terminal.buffer.active.getLine(row));
}

it('sends only the lines that changed, without erasing first, and nothing when none did', () => {
  const { screen, sent } = open();
  screen.write('one\ntwo\nthree');
  expect(sent).toEqual([]);

  screen.write('one\nchanged\nthree');
  expect(sent).toEqual(['\x1b[?2026h\x1b[2;1Hchanged\x1b[K\x1b[?2026l']);
});

it('leaves a terminal showing the last frame, whatever came before', async () => {
  const frame = fc.array(fc.stringMatching(/^[ab ─]{0,8}$/), { minLength: 2, maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(fc.array(frame, { minLength: 1, maxLength: 4 }), async (frames) => {
      vi.useFakeTimers();
      const { screen, sent, opening } = open(8, 4);
      for (const lines of frames) {
        screen.write(lines.join('\n'));
        vi.advanceTimersByTime(1000);
      }
      const rows = await emulate([...opening, ...sent], 8, 4);
      expect(rows.map((row) => row.translateToString())).toEqual(
        rows.map((_, row) => (frames.at(-1)[row] ?? '').padEnd(8)),
      );
    }),
    { seed: 7420, numRuns: 30 },
  );
});

it('keeps what follows an emoji in its column on a terminal that measures it otherwise', async () => {
  const { screen, sent } = open();
  screen.write(
    ['🙂', '👩‍💻', '🇳🇴', '⚠️', '東', 'ab'].map((two) => `\x1b[1m${two}\x1b[22m|`).join('\n'),
  );
  const rows = await emulate(sent, 80, 6);
  expect(rows.map((row) => row.getCell(2).getChars()).join('')).toBe('||||||');
});

it('holds a flood of frames under 50 kB a second and ends on the last, but answers a key at once', () => {
  const { screen, sent } = open(200, 50);
  const frame = (count) => `${String(count).padEnd(200, '.')}\n`.repeat(50);
  for (let count = 0; count < 200; count++) {
    screen.write(frame(count));
    vi.advanceTimersByTime(10);
  }
  expect(sent.join('').length / 2).toBeLessThan(50_000);
  vi.runOnlyPendingTimers();
  expect(sent.at(-1)).toContain('199.');

  screen.expectAnswer();
  screen.write('answer');
  expect(sent.at(-1)).toContain('answer');
});

it('draws what changed while it was away once it is back, and nothing before', () => {
  const { screen, sent } = open();
  screen.leave();
  screen.leave();
  screen.write('one\nlate');
  expect(sent).toEqual([expect.stringContaining('\x1b[?25h\x1b[?1049l')]);

  screen.enter();
  screen.show();
  expect(sent.at(-1)).toMatch(/one.*late/);
});
