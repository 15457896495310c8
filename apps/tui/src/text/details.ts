import type { Cell } from '@parapet/api-client';
import { cellSpan, faint, fit, gap, span, spanWidth, wrap, type Line, type Span } from './line';
import { COLUMN_GAP } from './table';

export interface Section {
  title: string;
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

/** Lines up every cell but the last, which wraps under itself. */
function hang(rows: readonly Span[][], width: number): Line[] {
  const widths = (rows[0] ?? [])
    .slice(0, -1)
    .map((_, column) => Math.max(...rows.map((row) => spanWidth(row[column] ?? gap(0)))));
  const indent = widths.reduce((sum, each) => sum + each + COLUMN_GAP, 0);
  return rows.flatMap((row) => {
    const lead = widths.flatMap((each, at) => fit(row.slice(at, at + 1), each + COLUMN_GAP));
    return wrap(row.at(-1) ?? gap(0), width - indent).map((part, index) =>
      index === 0 ? [...lead, part] : [gap(indent), part],
    );
  });
}

function sectionLines({ title, rows, empty, draw }: Section, width: number, now: Date): Line[] {
  const spans = rows.map((row) => row.map((cell) => cellSpan(cell, now)));
  if (spans.length === 0 && empty) spans.push([faint(empty)]);
  if (spans.length === 0) return [];
  return [
    [],
    [span(title, { bold: true, tone: 'accent' })],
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
