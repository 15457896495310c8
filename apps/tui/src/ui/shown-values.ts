import { cellValue, type Cell, type View } from '@parapet/api-client';
import type { Details } from '../text/details';

/** One value of the selected row, or of the details that are open. */
export interface ShownValue {
  /** Its column's title, or its label in the details. */
  label: string;
  /** Whole and exact: not cut, defanged or rounded. */
  text: string;
  kind: Cell['kind'];
  /** The field of the list's query language that holds it, where that is known. */
  field?: string;
  /** The field of events that holds it. */
  eventField?: string;
  /** A whole record, of use only for what it mentions. */
  isRaw?: boolean;
  /** It is itself a hunt. */
  isHunt?: boolean;
}

function shown(label: string, cell: Cell, field?: string): ShownValue[] {
  const text = cellValue(cell);
  return text ? [{ label, text, kind: cell.kind, field }] : [];
}

/** Those of columns that the window has no room for too. */
export function rowValues<Item>(view: Pick<View<Item>, 'columns'>, item: Item): ShownValue[] {
  return view.columns.flatMap((column) => shown(column.title, column.cell(item), column.sort));
}

/** A section's row of two cells is a label and its value. */
export function detailValues({ fields, sections = [] }: Details): ShownValue[] {
  const inSections = sections.flatMap(({ title, columns, rows }) =>
    rows.flatMap((row) => {
      const [label, value] = row;
      if (!columns && row.length === 2 && label?.kind === 'text' && value)
        return shown(label.text, value);
      return row.flatMap((cell, at) => shown(columns?.[at] ?? title, cell));
    }),
  );
  return [...Object.entries(fields).flatMap(([label, cell]) => shown(label, cell)), ...inSections];
}
