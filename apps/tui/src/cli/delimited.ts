import { cellValue, type Cell, type Column } from '@parapet/api-client';
import { csvRows, toCsv } from '@parapet/core';
import { printable } from '../text/printable';

type Rows = readonly (readonly Cell[])[];

const valuesOf = (rows: Rows): string[][] =>
  rows.map((row) => row.map((cell) => printable(cellValue(cell))));

export const rowsOf = <Item>(columns: readonly Column<Item>[], items: readonly Item[]): Rows =>
  items.map((item) => columns.map((column) => column.cell(item)));

export const tabSeparated = (rows: Rows): string =>
  valuesOf(rows)
    .map((row) => `${row.join('\t')}\n`)
    .join('');

export const csvHeading = (columns: readonly { title: string }[]): string =>
  columns.length === 0 ? '' : toCsv([columns.map(({ title }) => printable(title))]);

export const csvBody = (rows: Rows): string => csvRows(valuesOf(rows));
