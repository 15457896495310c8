import type { BulkAction, Website } from '@parapet/core';
import type { List } from '../../../ui/list/use-list';
import { toast } from '../../../ui/toast';
import { useUrlState } from '../../../ui/url-state';

const EVERY_MATCH = 'all';
/** Their ids are in the URL, and a proxy commonly refuses one of over 8 kB. */
const MOST_PICKED = 150;

export interface Selection {
  count: number;
  everyMatch: boolean;
  /** What a bulk action is sent. */
  target: Pick<BulkAction, 'ids' | 'q'>;
  has: (site: Website) => boolean;
  set: (sites: Website[], picked: boolean) => void;
  takeEveryMatch: () => void;
  clear: () => void;
}

/** Some websites by id, across pages, or all that match the list's query. */
export function useSelection({ page, query }: List<Website>): Selection {
  const url = useUrlState();
  const everyMatch = url.get('picked') === EVERY_MATCH;
  const { items = [], total = 0 } = page.data ?? {};
  const ids = everyMatch ? items.map(({ id }) => id) : url.get('picked').split(' ').filter(Boolean);
  return {
    count: everyMatch ? total : ids.length,
    everyMatch,
    target: everyMatch ? { q: query['q'] ?? '*' } : { ids },
    has: ({ id }) => ids.includes(id),
    set(sites, picked) {
      const changed = sites.map(({ id }) => id);
      const next = [...ids.filter((id) => !changed.includes(id)), ...(picked ? changed : [])];
      if (next.length <= MOST_PICKED) url.set({ picked: next.join(' ') });
      else
        toast({
          title: `Tick at most ${MOST_PICKED}. For more, filter and select all that match.`,
        });
    },
    takeEveryMatch: () => url.set({ picked: EVERY_MATCH }),
    clear: () => url.set({ picked: null }),
  };
}
