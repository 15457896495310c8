import type { View } from '@parapet/api-client';
import { useMemo, useState } from 'react';

export interface Marks<Item> {
  /** As they are now where they are loaded, and else as they were when marked. */
  items: Item[];
  /** All that match the filter, of which `items` are the loaded ones. */
  isAll: boolean;
  markAll: () => void;
  has: (item: Item) => boolean;
  toggle: (item: Item) => void;
  /** Takes the marks off these, or off all. */
  clear: (items?: readonly Item[]) => void;
}

/** Marks outlast a change of filter or order, so rows can be gathered from several searches. */
export function useMarks<Item>(view: View<Item>, loaded: readonly Item[] = []): Marks<Item> {
  const [marked, setMarked] = useState<ReadonlyMap<string, Item>>(new Map());
  const [isAll, setIsAll] = useState(false);
  const items = useMemo(() => {
    if (isAll) return [...loaded];
    if (marked.size === 0) return [];
    const fresh = new Map(marked);
    for (const item of loaded) if (fresh.has(view.id(item))) fresh.set(view.id(item), item);
    return [...fresh.values()];
  }, [isAll, marked, loaded, view]);

  const has = (item: Item): boolean => isAll || marked.has(view.id(item));
  const clear = (some?: readonly Item[]): void => {
    setIsAll(false);
    const gone = new Set(some?.map((item) => view.id(item)));
    setMarked((before) => new Map(some && [...before].filter(([id]) => !gone.has(id))));
  };
  const toggle = (item: Item): void => {
    if (isAll) clear();
    if (marked.has(view.id(item)) && !isAll) clear([item]);
    else setMarked((before) => new Map(before).set(view.id(item), item));
  };
  return { items, isAll, markAll: () => setIsAll(true), has, toggle, clear };
}
