import { formatCount } from '@parapet/core';
import { useState, type ReactElement } from 'react';
import { Button } from '../../../ui/button';

const STEP = 100;

/** The first of many rows, and the button that shows more of them. */
export function useMore<Item>(items: readonly Item[]): [Item[], ReactElement | false] {
  const [limit, setLimit] = useState(STEP);
  const button = limit < items.length && (
    <Button onClick={() => setLimit(limit + 5 * STEP)}>
      Show more ({formatCount(items.length - limit)} left)
    </Button>
  );
  return [items.slice(0, limit), button];
}
