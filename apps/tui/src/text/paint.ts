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

function paintSpan({ text, tone, bold, dim, inverse }: Span): string {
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
