import { viewQuery, type View } from '@parapet/api-client';
import { queryKey, useClient } from '@parapet/api-client/react';
import type { ListEndpoint } from '@parapet/core';
import { useInfiniteQuery } from '@tanstack/react-query';
import { useCallback, useMemo } from 'react';

const PAGE_SIZE = 200;

export type ListQuery = Readonly<Record<string, string | undefined>>;

export interface LoadedList<Item> {
  /** Undefined until the first page is in. */
  data: Item[] | undefined;
  total: number;
  error: Error | null;
  loadMore: () => void;
}

/** The pages of a list that have been scrolled to so far, kept fresh by pushes. */
export function useList<Item>(view: View<Item>, query: ListQuery): LoadedList<Item> {
  const client = useClient();
  const endpoint = view.endpoint as ListEndpoint<Item>;
  const { data, error, hasNextPage, isFetching, fetchNextPage } = useInfiniteQuery({
    queryKey: queryKey(endpoint, { pages: query, only: view.only }),
    queryFn: ({ pageParam: cursor, signal }) =>
      client.page(endpoint, {
        query: { ...query, q: viewQuery(view, query.q), cursor, limit: PAGE_SIZE },
        signal,
      }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next,
  });
  const canLoad = hasNextPage && !isFetching && !error;
  return {
    data: useMemo(() => data?.pages.flatMap(({ items }) => items), [data]),
    total: data?.pages[0]?.total ?? 0,
    error,
    loadMore: useCallback(() => {
      if (canLoad) void fetchNextPage();
    }, [canLoad, fetchNextPage]),
  };
}
