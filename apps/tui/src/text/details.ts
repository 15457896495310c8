import { text, type Cell } from '@parapet/api-client';
import { cellSpan, faint, fit, gap, span, spanWidth, wrap, type Line, type Span } from './line';
import { COLUMN_GAP } from './table';

export interface Section {
  title: string;
  /** It goes on from the section before, so a terminal does not repeat the title. */
  continues?: boolean;
  /** Headings, which a pipe does not get. */
  columns?: readonly string[];
  rows: readonly (readonly Cell[])[];
  /** Said in place of rows. Without it, a section with no rows is left out. */
  empty?: string;
  /** A picture above the rows, which a pipe does not get. */
  draw?: (width: number) => Line[];
}

/** One record in full, as the CLI prints it and the console shows it. */
export interface Details {
  title: string;
  summary?: string;
  /** A field without a value is left out. */
  fields: Readonly<Record<string, Cell>>;
  sections?: readonly Section[];
}

export function filledFields({ fields }: Details): [string, Cell][] {
  return Object.entries(fields).filter(([, cell]) => cell.kind !== 'none');
}

export const factSection = (title: string, fields: Record<string, Cell>): Section => ({
  title,
  rows: filledFields({ title, fields }).map(([label, cell]) => [text(label), cell]),
});

const LEAST_LAST_WIDTH = 16;
const LEAST_CUT_WIDTH = 8;

const indentOf = (widths: number[]): number =>
  widths.reduce((sum, each) => sum + each + COLUMN_GAP, 0);

/** Of every column but the last. The widest give way where they would leave that one no room. */
function leadWidths(rows: readonly Span[][], width: number): number[] {
  const widestIn = (column: number): number =>
    rows.reduce((most, row) => Math.max(most, spanWidth(row[column] ?? gap(0))), 0);
  const widths = (rows[0] ?? []).map((_, column) => widestIn(column));
  const room = width - Math.min(widths.pop() ?? 0, LEAST_LAST_WIDTH);
  while (indentOf(widths) > room && Math.max(...widths) > LEAST_CUT_WIDTH) {
    const widest = Math.max(...widths);
    widths[widths.indexOf(widest)] = widest - 1;
  }
  return widths;
}

/** Lines up every cell but the last, which wraps under itself. */
function hang(rows: readonly Span[][], width: number): Line[] {
  const widths = leadWidths(rows, width);
  const indent = indentOf(widths);
  return rows.flatMap((row) => {
    const lead = widths.flatMap((each, at) => [
      ...fit(row.slice(at, at + 1), each),
      gap(COLUMN_GAP),
    ]);
    return wrap(row.at(-1) ?? gap(0), width - indent).map((part, index) =>
      index === 0 ? [...lead, part] : [gap(indent), part],
    );
  });
}

function sectionLines(section: Section, width: number, now: Date): Line[] {
  const { title, continues, columns, rows, empty, draw } = section;
  const spans = rows.map((row) => row.map((cell) => cellSpan(cell, now)));
  if (spans.length > 0 && columns) spans.unshift(columns.map((name) => faint(name.toUpperCase())));
  if (spans.length === 0 && empty) spans.push([faint(empty)]);
  if (spans.length === 0) return [];
  return [
    ...(continues ? [] : [[], [span(title, { bold: true, tone: 'accent' })]]),
    ...(draw?.(width) ?? []),
    ...hang(spans, width),
  ];
}

export function detailLines(details: Details, width: number, now: Date): Line[] {
  const { title, summary, sections = [] } = details;
  const heading = [[span(title, { bold: true })], ...(summary ? [[span(summary)]] : [])];
  const fields = filledFields(details).map(([label, cell]) => [
    faint(label),
    { ...cellSpan(cell, now), dim: false },
  ]);
  return [
    ...hang(heading, width),
    [],
    ...hang(fields, width),
    ...sections.flatMap((section) => sectionLines(section, width, now)),
  ];
}
