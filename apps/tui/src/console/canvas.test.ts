import { styledCharsFromTokens, tokenize } from '@alcalzone/ansi-tokenize';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import InkOutput from '../../../../node_modules/ink/build/output.js';
import { span } from '../text/line';
import { paint } from '../text/paint';
import Canvas from './canvas';

const SIZE = { width: 24, height: 5 };

function draw(canvas, writes) {
  for (const { x, y, lines, clip } of writes) {
    if (clip) canvas.clip(clip);
    canvas.write(x, y, lines.map(paint).join('\n'), { transformers: [] });
    if (clip) canvas.unclip();
  }
  return canvas.get().output;
}

const cellsOf = (frame) =>
  frame.split('\n').map((line) =>
    styledCharsFromTokens(tokenize(line))
      .map(
        ({ value, styles }) =>
          styles
            .map(({ code }) => code)
            .toSorted()
            .join('') + value,
      )
      .join('')
      .trimEnd(),
  );

it("draws what Ink's own output draws, where texts overlap and are clipped too", () => {
  const style = fc.constantFrom({}, { dim: true }, { tone: 'high', inverse: true });
  const part = fc.tuple(fc.stringMatching(/^[ab─ ]{1,5}$/), style).map((given) => span(...given));
  const write = fc.record({
    x: fc.nat(10),
    y: fc.nat(5),
    lines: fc.array(fc.array(part, { maxLength: 2 }), { maxLength: 3 }),
    clip: fc.constantFrom(null, { y1: 1, y2: 3 }, { x1: 2, x2: 9, y1: 0, y2: 4 }),
  });
  fc.assert(
    fc.property(fc.array(write, { maxLength: 6 }), (writes) => {
      expect(cellsOf(draw(new Canvas(SIZE), writes))).toEqual(
        cellsOf(draw(new InkOutput(SIZE), writes)),
      );
    }),
    { seed: 7420, numRuns: 150 },
  );
});

it('leaves a space of a wide character that is half covered', () => {
  const writes = [
    { x: 0, y: 0, lines: [[span('東京🙂|')]] },
    { x: 1, y: 0, lines: [[span('ab')]] },
  ];
  expect(draw(new Canvas({ height: 1 }), writes)).toBe(' ab 🙂|');
});
