import type { Column, View } from '@parapet/api-client';
import { useMemo, useState } from 'react';
import { bind, type Binding } from './keys/key-table';
import { useShell } from './shell-context';

interface Sorting<Item> {
  /** For the server. Undefined leaves the list in its own order. */
  sort: string | undefined;
  /** With an arrow on the one that the rows are sorted by. */
  columns: readonly Column<Item>[];
  keys: (onChange: () => void) => Binding[];
}

const fieldOf = (sort: string): string => sort.replace(/^-/, '');
const arrowOf = (sort: string): string => (sort.startsWith('-') ? '↓' : '↑');

/** Sorting by the server, so that it holds for rows that are not loaded yet. */
export function useSort<Item>(view: View<Item>): Sorting<Item> {
  const { choose } = useShell();
  const [chosen, setChosen] = useState<string>();
  const sortable = view.columns.flatMap(({ title, sort: field }) =>
    field ? [{ title, field }] : [],
  );
  const index = sortable.findIndex(({ field }) => chosen && field === fieldOf(chosen));
  // A hunt's columns change with its query.
  const sort = index < 0 ? undefined : chosen;
  const columns = useMemo(
    () =>
      sort
        ? view.columns.map((column) =>
            column.sort === fieldOf(sort)
              ? { ...column, title: column.title + arrowOf(sort) }
              : column,
          )
        : view.columns,
    [view.columns, sort],
  );

  function chooseSort(onChange: () => void): void {
    const pick = (next?: string) => (): void => {
      setChosen(next);
      onChange();
    };
    choose({
      title: 'Sort by',
      options: [
        ...sortable.map(({ title, field }, at) => ({
          label: sort && at === index ? `${title} ${arrowOf(sort)}  (again to reverse)` : title,
          pick: pick(sort === field ? `-${field}` : field),
        })),
        ...(sort ? [{ label: 'The usual order', pick: pick() }] : []),
      ],
      initial: Math.max(index, 0),
    });
  }
  return {
    sort,
    columns,
    keys: (onChange) => (sortable.length > 0 ? [bind('sort', () => chooseSort(onChange))] : []),
  };
}
