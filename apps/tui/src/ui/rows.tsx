import type { Column } from '@parapet/api-client';
import { useMemo, type ReactElement } from 'react';
import { gap, span, type Line } from '../text/line';
import { layOutTable } from '../text/table';
import { Lines } from './lines';
import type { Size } from './space';
import { useNow } from './use-now';

const POINTER_WIDTH = 2;
const STRETCH = 200;
const MARK = span('✓ ', { tone: 'accent', bold: true });

/** How many rows fit under the heading. */
export const rowsIn = (size: Size): number => Math.max(size.height - 1, 1);

export function highlight(line: Line, isMarked = false): Line {
  return [span(isMarked ? '›✓' : '› '), ...line].map(({ text }) => ({
    text,
    tone: 'accent',
    inverse: true,
  }));
}

interface RowsProps<Item> {
  columns: readonly Column<Item>[];
  items: readonly Item[];
  size: Size;
  selection?: { index: number; top: number };
  isMarked?: (item: Item) => boolean;
}

/** Draws only the rows in view. Columns are measured on the stretch around, so they seldom move. */
export function Rows<Item>(props: RowsProps<Item>): ReactElement {
  const { columns, items, size, selection, isMarked } = props;
  const now = useNow();
  const width = size.width - POINTER_WIDTH;
  const top = selection?.top ?? 0;
  const first = top - (top % STRETCH);
  const end = first + STRETCH + size.height;
  const table = useMemo(
    () => layOutTable(columns, items.slice(first, end), { width, now, fill: true }),
    [columns, items, first, end, width, now],
  );
  const rows = Array.from({ length: Math.min(rowsIn(size), items.length - top) }, (_, offset) => {
    const row = table.row(top + offset - first);
    const marked = isMarked?.(items[top + offset] as Item);
    if (top + offset === selection?.index) return highlight(row, marked);
    return [marked ? MARK : gap(POINTER_WIDTH), ...row];
  });
  return <Lines lines={[[gap(POINTER_WIDTH), ...table.heading], ...rows]} />;
}
