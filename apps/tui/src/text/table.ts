import type { Column } from '@parapet/api-client';
import { cellSpan, fit, gap, lineWidth, span, spanWidth, type Line, type Span } from './line';

export const COLUMN_GAP = 2;
const MAX_EXTRA_GAP = 6;
const MAX_SIDE_WIDTH = 40;
/** The main column keeps this much before a `low` column gets any. */
const COMFORTABLE_MAIN_WIDTH = 44;
const MIN_MAIN_WIDTH = 30;

/** A column that a terminal draws in a way of its own. */
export interface DrawnColumn<Item> extends Column<Item> {
  draw?(item: Item): Line;
}

export interface Table {
  heading: Line;
  /** Made on demand, since a console shows few of the rows that it holds. */
  row: (index: number) => Line;
}

interface Measured {
  title: Span;
  cells: Line[];
  priority: Column<unknown>['priority'];
  narrowest: number | undefined;
  align: 'left' | 'right';
  width: number;
}

function measure<Item>(column: DrawnColumn<Item>, items: readonly Item[], now: Date): Measured {
  const values = items.map((item) => column.cell(item));
  const title = span(column.title.toUpperCase(), { dim: true, bold: true });
  const cells = values.map(
    (value, at) => column.draw?.(items[at] as Item) ?? [cellSpan(value, now)],
  );
  const widest = cells.reduce((most, cell) => Math.max(most, lineWidth(cell)), spanWidth(title));
  return {
    title,
    cells,
    priority: column.priority,
    narrowest: column.narrowest,
    align: values.some(({ kind }) => kind === 'quantity') ? 'right' : 'left',
    width: column.priority === 'main' ? widest : Math.min(widest, MAX_SIDE_WIDTH),
  };
}

function totalWidth(columns: readonly Measured[], mainLimit: number): number {
  return columns.reduce(
    (sum, { priority, width }) =>
      sum + COLUMN_GAP + (priority === 'main' ? Math.min(width, mainLimit) : width),
    -COLUMN_GAP,
  );
}

/** Drops `low` columns, then others from the right, rather than cut an id or a figure. */
function chooseColumns(all: readonly Measured[], width: number): Measured[] {
  const kept = [...all];
  const dropUntilFit = (mainLimit: number, mayGo: (column: Measured) => boolean): void => {
    while (totalWidth(kept, mainLimit) > width) {
      const index = kept.findLastIndex(mayGo);
      if (index < 1) return;
      kept.splice(index, 1);
    }
  };
  dropUntilFit(COMFORTABLE_MAIN_WIDTH, ({ priority }) => priority === 'low');
  const leastMain = kept.find(({ priority }) => priority === 'main')?.narrowest ?? MIN_MAIN_WIDTH;
  for (const [index, column] of kept.entries()) {
    const excess = totalWidth(kept, leastMain) - width;
    if (excess <= 0 || column.priority === 'main' || column.narrowest === undefined) continue;
    const least = Math.min(column.narrowest, column.width);
    kept[index] = { ...column, width: Math.max(column.width - excess, least) };
  }
  dropUntilFit(leastMain, ({ priority }) => priority !== 'main');
  return kept;
}

/** With `fill`, spare width goes between the columns, and the rest of it to the main one. */
export function layOutTable<Item>(
  columns: readonly Column<Item>[],
  items: readonly Item[],
  { width, now, fill = false }: { width: number; now: Date; fill?: boolean },
): Table {
  const kept = chooseColumns(
    columns.map((column) => measure(column, items, now)),
    width,
  );
  const unused = fill ? Math.max(width - totalWidth(kept, Infinity), 0) : 0;
  const extraGap = Math.min(Math.floor(unused / kept.length), MAX_EXTRA_GAP);
  const spare = Math.max(width - totalWidth(kept, 0) - extraGap * (kept.length - 1), 1);
  const widthOf = (column: Measured): number => {
    if (column.priority !== 'main') return column.width;
    return fill ? spare : Math.min(column.width, spare);
  };
  const lineOf = (pick: (column: Measured) => Line): Line =>
    kept.flatMap((column, index) => [
      gap(index === 0 ? 0 : COLUMN_GAP + extraGap),
      ...fit(pick(column), widthOf(column), column.align),
    ]);
  return {
    heading: lineOf(({ title }) => [title]),
    row: (index) => lineOf(({ cells }) => cells[index] ?? []),
  };
}
