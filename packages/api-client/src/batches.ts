export interface Batches<Item> {
  add: (item: Item) => void;
  /** Hands over what is waiting. */
  end: () => void;
}

/** After a quiet spell an item is handed over at once; in a flood, many are, once in `everyMs`. */
export function inBatches<Item>(everyMs: number, take: (items: Item[]) => void): Batches<Item> {
  const waiting: Item[] = [];
  let timer: ReturnType<typeof setTimeout> | undefined;
  const handOver = (): void => {
    timer = waiting.length > 0 ? setTimeout(handOver, everyMs) : undefined;
    if (timer !== undefined) take(waiting.splice(0));
  };
  return {
    add(item) {
      waiting.push(item);
      if (timer === undefined) handOver();
    },
    end() {
      clearTimeout(timer);
      if (waiting.length > 0) take(waiting.splice(0));
    },
  };
}
