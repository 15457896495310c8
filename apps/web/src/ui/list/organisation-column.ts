import { text, type Cell, type Column, type View } from '@parapet/api-client';
import { useCallback, useMemo } from 'react';
import { ownerOf, useViewer } from '../viewer';

/** Whose an item is. It has no value unless several organisations are in view. */
export function useOwnerCell(): (item: unknown) => Cell {
  const { identity, seesAll } = useViewer();
  return useCallback(
    (item) =>
      text(seesAll ? identity.organisations.find(({ id }) => id === ownerOf(item))?.name : null),
    [identity, seesAll],
  );
}

/** A view's columns, with one for the owner when these items could be anyone's. */
export function useColumns<Item>(
  view: View<Item>,
  items: readonly Item[],
): readonly Column<Item>[] {
  const cell = useOwnerCell();
  const owned = items.some((item) => cell(item).kind !== 'none');
  return useMemo(
    () => (owned ? [...view.columns, { title: 'Organisation', cell }] : view.columns),
    [view, owned, cell],
  );
}
