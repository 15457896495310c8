import { useState } from 'react';
import { movementKeys } from './keys/movement';
import type { Binding } from './keys/key-table';
import { clamp } from './space';

export interface Selection<Item> {
  item: Item | undefined;
  index: number;
  /** The first row in view. */
  top: number;
  keys: Binding[];
  moveDown: () => void;
  reset: () => void;
}

interface Place {
  id: string | null;
  index: number;
  top: number;
}

const START: Place = { id: null, index: 0, top: 0 };

/**
 * A window of `height` rows with one selected. Once moved, the selection stays on its item when
 * rows arrive above it, so that a key never acts on a row that has just slid under it.
 */
export function useSelection<Item>(
  items: readonly Item[],
  idOf: (item: Item) => string,
  height: number,
): Selection<Item> {
  const [place, setPlace] = useState(START);
  const last = items.length - 1;
  const isPlaced = (item?: Item): boolean => item !== undefined && idOf(item) === place.id;
  const found = isPlaced(items[place.index]) ? place.index : items.findIndex(isPlaced);
  const index = found >= 0 ? found : clamp(place.index, 0, last);
  const topFor = (row: number, from: number): number =>
    clamp(clamp(from, row - height + 1, row), 0, items.length - height);
  const top = topFor(index, place.top);

  const moveTo = (to: number): void => {
    const row = clamp(to, 0, last);
    const item = items[row];
    if (item) setPlace({ id: idOf(item), index: row, top: topFor(row, top) });
  };
  return {
    item: items[index],
    index,
    top,
    keys: movementKeys(index, height, moveTo),
    moveDown: () => moveTo(index + 1),
    reset: () => setPlace(START),
  };
}
