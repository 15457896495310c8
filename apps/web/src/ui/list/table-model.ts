import type { Column, View } from '@parapet/api-client';
import {
  rowSortingFeature,
  tableFeatures,
  useTable,
  type SortingState,
} from '@tanstack/react-table';
import { useMemo } from 'react';
import { useColumns } from './organisation-column';

export interface TableInput<Item> {
  view: View<Item>;
  items: Item[];
  /** Such as `-detectedAt`. Without `onSort`, no column sorts. */
  sort?: string;
  onSort?: (sort: string) => void;
}

export interface TableColumn<Item> extends Column<Item> {
  numeric: boolean;
  direction: 'asc' | 'desc' | false;
  toggleSort?: () => void;
}

interface TableRow<Item> {
  id: string;
  item: Item;
}

const features = tableFeatures({ rowSortingFeature });

const idOf = <Item>(column: Column<Item>): string => column.sort ?? column.title;

/** The rows and columns of a view. The server sorts; this keeps track of by what. */
export function useTableModel<Item>({ view, items, sort, onSort }: TableInput<Item>): {
  columns: TableColumn<Item>[];
  rows: TableRow<Item>[];
} {
  const columns = useColumns(view, items);
  const data = useMemo(() => items.map((item) => ({ id: view.id(item), item })), [view, items]);
  const definitions = useMemo(
    () =>
      columns.map((column) => ({
        id: idOf(column),
        accessorFn: ({ item }: TableRow<Item>) => column.cell(item),
        enableSorting: column.sort !== undefined,
        // Words read from A; times, figures and severities from the greatest.
        sortDescFirst: !items.some((item) => column.cell(item).kind === 'text'),
      })),
    [columns, items],
  );
  const sorting = useMemo<SortingState>(
    () => (sort ? [{ id: sort.replace(/^-/, ''), desc: sort.startsWith('-') }] : []),
    [sort],
  );

  const table = useTable({
    features,
    data,
    columns: definitions,
    state: { sorting },
    onSortingChange(update) {
      const [next] = typeof update === 'function' ? update(sorting) : update;
      if (next) onSort?.(`${next.desc ? '-' : ''}${next.id}`);
    },
    manualSorting: true,
    enableSorting: onSort !== undefined,
    enableSortingRemoval: false,
  });

  return {
    rows: table.getRowModel().rows.map(({ original }) => original),
    columns: columns.map((column) => {
      const model = table.getColumn(idOf(column));
      return {
        ...column,
        numeric: items.some((item) => column.cell(item).kind === 'quantity'),
        direction: model?.getIsSorted() ?? false,
        toggleSort: model?.getCanSort() ? () => model.toggleSorting() : undefined,
      };
    }),
  };
}
