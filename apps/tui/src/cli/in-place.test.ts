import { expect, it } from 'vitest';
import { InPlace } from './in-place';

function place() {
  const writes = [];
  const terminal = { isTTY: true, columns: 20, rows: 5, write: (text) => writes.push(text) };
  return { writes, drawn: new InPlace(terminal) };
}

it('writes only the lines that changed, and nothing while none does', () => {
  const { writes, drawn } = place();
  for (const text of ['one\ntwo\n', 'one\ntwo\n', 'one\nthree\n']) drawn.draw(text, 'Status');
  expect(writes).toHaveLength(2);
  expect(writes[1]).toContain('three');
  expect(writes[1]).not.toMatch(/one|Status/);
});

it('says how many lines do not fit the window', () => {
  const { writes, drawn } = place();
  drawn.draw('a\nb\nc\nd\ne\n', 'Status');
  expect(writes[0].replaceAll('\x1b[2K', '')).toMatch(/^a\nb\nand 3 more lines\nStatus\n/);
});
