import { WriteStream } from 'node:tty';
import { redrawn } from './ascii';
import type { Line, Span, Style } from './line';
import { printable } from './printable';

/** The numbers that turn a style on and off. */
type Codes = readonly [on: string, off: string];

const colour = (code: number): Codes => [String(code), '39'];

// The sixteen colours that every terminal has, so the user's own theme decides how they look.
const COLOURS: Record<NonNullable<Style['tone']>, Codes | undefined> = {
  critical: colour(91),
  high: colour(31),
  medium: colour(33),
  low: colour(94),
  info: colour(36),
  good: colour(32),
  neutral: undefined,
  accent: colour(36),
};
const BOLD: Codes = ['1', '22'];
const DIM: Codes = ['2', '22'];
const INVERSE: Codes = ['7', '27'];

// Themes redefine the first sixteen colours, black and white among them, but not 16 and 231.
function blackOnWhiteCodes(): Codes {
  const hasMany = WriteStream.prototype.getColorDepth() >= 8;
  return [hasMany ? '38;5;16;48;5;231' : '30;107', '39;49'];
}

function paintSpan(
  { text, tone, bold, dim, inverse, blackOnWhite }: Span,
  inColour: boolean,
): string {
  const styles = [
    blackOnWhite && blackOnWhiteCodes(),
    tone && inColour && COLOURS[tone],
    bold && BOLD,
    dim && DIM,
    inverse && INVERSE,
  ];
  // A span that was not made by `span` must not reach the terminal either.
  return styles.reduce<string>(
    (painted, codes) => (codes ? `\x1b[${codes[0]}m${painted}\x1b[${codes[1]}m` : painted),
    redrawn(printable(text)),
  );
}

/** With escape sequences. Under `NO_COLOR`, weight and inverse stay, since they mark the selection. */
export function paint(line: Line): string {
  const inColour = !process.env.NO_COLOR;
  return line.map((part) => paintSpan(part, inColour)).join('');
}

export const plain = (line: Line): string => redrawn(line.map(({ text }) => text).join(''));
