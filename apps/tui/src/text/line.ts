import { cellText, type Cell, type Tone } from '@parapet/api-client';
import wrapAnsi from 'wrap-ansi';
import { spelled } from './ascii';
import { escaped, printable } from './printable';
import { characters, COMPLEX_RUN, startWithin, textWidth } from './width';

export interface Style {
  tone?: Tone | 'accent';
  bold?: boolean;
  dim?: boolean;
  inverse?: boolean;
  /** For a camera, whatever the terminal's theme. */
  blackOnWhite?: boolean;
}

/** Text that is safe to draw. `span` is the one way in, for the CLI and the console alike. */
export interface Span extends Style {
  text: string;
}

export type Line = readonly Span[];

// A log line can be megabytes long, and measuring it is slow; no terminal is this wide.
const MAX_MEASURED_LENGTH = 2000;
const INVISIBLE = /[\p{M}\p{Cf}\p{Cs}\p{Default_Ignorable_Code_Point}]/u;
const PILED_MARKS = /\p{M}{6}/u;

// What takes no column would shift all after it, and a pile of marks spills into other rows.
function withColumns(run: string): string {
  if (!INVISIBLE.test(run)) return run;
  return characters(run)
    .map((each) => (textWidth(each) === 0 || PILED_MARKS.test(each) ? escaped(each) : each))
    .join('');
}

function drawable(text: string): string {
  const safe = spelled(printable(text));
  return safe.replace(COMPLEX_RUN, (run, at: number) =>
    at < MAX_MEASURED_LENGTH
      ? withColumns(run.slice(0, MAX_MEASURED_LENGTH)) + run.slice(MAX_MEASURED_LENGTH)
      : run,
  );
}

export const span = (text: string, style: Style = {}): Span => ({ ...style, text: drawable(text) });
export const faint = (text: string): Span => span(text, { dim: true });
export const gap = (width: number): Span => ({ text: ' '.repeat(Math.max(width, 0)) });

export function cellSpan(cell: Cell, now: Date): Span {
  const text = cellText(cell, now);
  if (cell.kind === 'badge') return span(text, { tone: cell.tone, bold: cell.tone === 'critical' });
  if (cell.kind === 'quantity') return span(text, { tone: cell.tone });
  return span(text, { dim: cell.kind === 'none' || cell.kind === 'ago' || cell.kind === 'time' });
}

function measurable(text: string): string {
  return text.length > MAX_MEASURED_LENGTH ? `${text.slice(0, MAX_MEASURED_LENGTH)}…` : text;
}

export const spanWidth = ({ text }: Span): number => textWidth(measurable(text));
export const lineWidth = (line: Line): number =>
  line.reduce((sum, part) => sum + spanWidth(part), 0);

const cut = (text: string, width: number): string => `${startWithin(text, width - 1)}…`;

/** Exactly `width` columns: cut with an ellipsis, or padded. */
export function fit(line: Line, width: number, align: 'left' | 'right' = 'left'): Line {
  const kept: Span[] = [];
  let room = width;
  for (const part of line) {
    if (room <= 0) break;
    const isCut = spanWidth(part) > room;
    const fitted = isCut ? { ...part, text: cut(measurable(part.text), room) } : part;
    kept.push(fitted);
    room -= spanWidth(fitted);
    if (isCut) break;
  }
  return align === 'left' ? [...kept, gap(room)] : [gap(room), ...kept];
}

/** One line with `right` at its far end; `left` gives way. */
export function spread(left: Line, right: Line, width: number): Line {
  return [...fit(left, width - lineWidth(right) - 1), gap(1), ...right];
}

export function wrap(part: Span, width: number): Span[] {
  // What fits keeps its indent, as a line of code or of a tree must.
  if (spanWidth(part) <= width) return [part];
  return wrapAnsi(measurable(part.text), Math.max(width, 1), { hard: true })
    .split('\n')
    .map((text) => ({ ...part, text }));
}
