import { text, type Column } from '@parapet/api-client';
import { useClient } from '@parapet/api-client/react';
import { EVERY_ORGANISATION } from '@parapet/core';
import { useMemo } from 'react';
import { useShell } from './shell-context';

const NARROWEST = 10;

const ownerOf = (item: unknown): unknown => (item as { organisationId?: unknown }).organisationId;

/** With every organisation in view, each row first says whose it is. */
export function useOwnerColumn<Item>(
  columns: readonly Column<Item>[],
  items: readonly Item[],
): readonly Column<Item>[] {
  const { organisations } = useShell().identity;
  const isMixed = useClient().options.organisation === EVERY_ORGANISATION && items.some(ownerOf);
  return useMemo(() => {
    if (!isMixed) return columns;
    const names = new Map<unknown, string>(organisations.map(({ id, name }) => [id, name]));
    const owner: Column<Item> = {
      title: 'Org',
      cell: (item) => text(names.get(ownerOf(item))),
      narrowest: NARROWEST,
    };
    return [owner, ...columns];
  }, [columns, isMixed, organisations]);
}
