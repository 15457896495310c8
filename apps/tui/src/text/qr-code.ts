import { create } from 'qrcode';
import { isAscii } from './ascii';
import { span, type Line, type Span } from './line';

/** By which halves are filled: none, the lower, the upper, both. */
const BLOCKS = ' ▄▀█';

/**
 * Two modules to a character. In colour it is black on white, whatever the theme. Without, the light
 * modules are the filled ones: right on a dark terminal, and a clean negative on a light one.
 * ASCII has no half blocks, so there a module takes two characters.
 */
export function qrLines(text: string, quietZone: number, inColour: boolean): Line[] {
  // A screen does not get smudged, and the least error correction gives the smallest code.
  const { modules } = create(text, { errorCorrectionLevel: 'L' });
  const side = modules.size + 2 * quietZone;
  const isInside = (at: number): boolean => at >= quietZone && at < side - quietZone;
  const filled = (row: number, column: number): number => {
    const isDark =
      isInside(row) && isInside(column) && modules.get(row - quietZone, column - quietZone) === 1;
    return Number(isDark === inColour);
  };
  if (isAscii()) {
    const cell = (isFilled: boolean): Span =>
      inColour
        ? span('  ', { blackOnWhite: true, inverse: isFilled })
        : span(isFilled ? '##' : '  ');
    return Array.from({ length: side }, (_, row) =>
      Array.from({ length: side }, (_cell, column) => cell(filled(row, column) === 1)),
    );
  }
  return Array.from({ length: Math.ceil(side / 2) }, (_, line) => {
    const block = (_block: unknown, column: number): string =>
      BLOCKS.charAt(2 * filled(2 * line, column) + filled(2 * line + 1, column));
    return [span(Array.from({ length: side }, block).join(''), { blackOnWhite: inColour })];
  });
}
