import { styleText } from 'node:util';
import type { Line, Span, Style } from './line';

type Format = Extract<Parameters<typeof styleText>[0], string>;

// The sixteen colours that every terminal has, so the user's own theme decides how they look.
const COLOURS: Record<NonNullable<Style['tone']>, Format | undefined> = {
  critical: 'redBright',
  high: 'red',
  medium: 'yellow',
  low: 'blueBright',
  info: 'cyan',
  good: 'green',
  neutral: undefined,
  accent: 'cyan',
};

// Themes redefine the first sixteen colours, black and white among them, but not these two.
const BLACK_ON_WHITE = '\x1b[38;5;16m\x1b[48;5;231m';
const OWN_COLOURS = '\x1b[49m\x1b[39m';

function paintSpan({ text, tone, bold, dim, inverse, blackOnWhite }: Span): string {
  if (blackOnWhite) return BLACK_ON_WHITE + text + OWN_COLOURS;
  const formats: (Format | false | undefined)[] = [
    tone && !process.env.NO_COLOR && COLOURS[tone],
    bold && 'bold',
    dim && 'dim',
    inverse && 'inverse',
  ];
  return formats.reduce<string>(
    (painted, format) => (format ? styleText(format, painted, { validateStream: false }) : painted),
    text,
  );
}

/** With escape sequences. Under `NO_COLOR`, weight and inverse stay, since they mark the selection. */
export const paint = (line: Line): string => line.map(paintSpan).join('');

export const plain = (line: Line): string => line.map(({ text }) => text).join('');
