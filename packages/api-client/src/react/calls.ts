import {
  nameEndpoint,
  type Endpoint,
  type ItemOf,
  type ListEndpoint,
  type Page,
  type ResponseOf,
  type SentQuery,
} from '@parapet/core';
import {
  keepPreviousData,
  useMutation,
  useQuery,
  useQueryClient,
  type UseMutationResult,
  type UseQueryResult,
} from '@tanstack/react-query';
import type { CallArguments, CallInput } from '../client';
import type { RowAction } from '../views/view';
import { useClient } from './api-provider';

/** Keys start with the resource, by which pushes invalidate them. */
export function queryKey(endpoint: Endpoint, input: unknown = {}): readonly unknown[] {
  const { resource, name } = nameEndpoint(endpoint);
  return [resource, name, input];
}

export function useCall<E extends Endpoint>(
  endpoint: E,
  ...[input]: CallArguments<E>
): UseQueryResult<ResponseOf<E>> {
  const client = useClient();
  return useQuery({
    queryKey: queryKey(endpoint, input),
    queryFn: () => client.call(endpoint, ...([input] as CallArguments<E>)),
  });
}

/** For an answer that never changes, and is costly or audited: no push or reconnection asks again. */
export function useCallOnce<E extends Endpoint>(
  endpoint: E,
  ...[input]: CallArguments<E>
): UseQueryResult<ResponseOf<E>> {
  const client = useClient();
  return useQuery({
    queryKey: queryKey(endpoint, input),
    queryFn: () => client.call(endpoint, ...([input] as CallArguments<E>)),
    staleTime: 'static',
    gcTime: 0,
  });
}

/** One page of a list. The last page stays in view while the next loads. */
export function usePage<E extends ListEndpoint>(
  endpoint: E,
  query?: SentQuery<E>,
): UseQueryResult<Page<ItemOf<E>>> {
  const client = useClient();
  return useQuery({
    queryKey: queryKey(endpoint, { page: query }),
    queryFn: ({ signal }) =>
      client.page(endpoint, ...([{ query, signal }] as unknown as CallArguments<E>)),
    placeholderData: keepPreviousData,
  });
}

// The change shows at once, even while the live connection is down.
function useRefetch(): (endpoint: Endpoint) => void {
  const queries = useQueryClient();
  return (endpoint) => {
    void queries.invalidateQueries({ queryKey: [nameEndpoint(endpoint).resource] });
  };
}

export function useWrite<E extends Endpoint>(
  endpoint: E,
): UseMutationResult<ResponseOf<E>, Error, CallInput<E>> {
  const client = useClient();
  const refetch = useRefetch();
  return useMutation({
    mutationFn: (input) => client.call(endpoint, ...([input] as CallArguments<E>)),
    onSuccess: () => refetch(endpoint),
  });
}

export function useRowAction<Item>(): UseMutationResult<
  string,
  Error,
  { action: RowAction<Item>; item: Item }
> {
  const client = useClient();
  const refetch = useRefetch();
  return useMutation({
    mutationFn: ({ action, item }) => action.run(client, item),
    onSettled: (_sentence, _error, { action }) => refetch(action.endpoint),
  });
}
