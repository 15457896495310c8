import type { View } from '@parapet/api-client';
import { useMemo, useState } from 'react';

export interface Marks<Item> {
  /** As they are now where they are loaded, and else as they were when marked. */
  items: Item[];
  has: (item: Item) => boolean;
  toggle: (item: Item) => void;
  /** Takes the marks off these, or off all. */
  clear: (items?: readonly Item[]) => void;
}

/** Marks outlast a change of filter or order, so rows can be gathered from several searches. */
export function useMarks<Item>(view: View<Item>, loaded: readonly Item[] = []): Marks<Item> {
  const [marked, setMarked] = useState<ReadonlyMap<string, Item>>(new Map());
  const items = useMemo(() => {
    if (marked.size === 0) return [];
    const fresh = new Map(marked);
    for (const item of loaded) if (fresh.has(view.id(item))) fresh.set(view.id(item), item);
    return [...fresh.values()];
  }, [marked, loaded, view]);

  const has = (item: Item): boolean => marked.has(view.id(item));
  const clear = (some?: readonly Item[]): void => {
    const gone = new Set(some?.map((item) => view.id(item)));
    setMarked((before) => new Map(some && [...before].filter(([id]) => !gone.has(id))));
  };
  const toggle = (item: Item): void =>
    has(item) ? clear([item]) : setMarked(new Map(marked).set(view.id(item), item));
  return { items, has, toggle, clear };
}
