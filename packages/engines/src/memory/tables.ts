import type { Detail } from '@parapet/core';

const MAX_ROWS = 2000;

type Row = NonNullable<Detail['table']>['rows'][number];

export const hex = (address: bigint | number): string => `0x${address.toString(16)}`;

/** Nothing, if there are no rows. */
export function tableOf(id: string, title: string, columns: string[], rows: Row[]): Detail[] {
  if (rows.length === 0) return [];
  const omitted = rows.length > MAX_ROWS ? { omitted: rows.length - MAX_ROWS } : {};
  return [{ id, title, table: { columns, rows: rows.slice(0, MAX_ROWS) }, ...omitted }];
}

export const baseName = (path: string): string => path.replace(/^.*[\\/]/s, '');
