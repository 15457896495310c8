import type { Resource } from '@parapet/core';
import { QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { createContext, use, useMemo, type ReactElement, type ReactNode } from 'react';
import type { ApiClient } from '../client';

const ClientContext = createContext<ApiClient | null>(null);

/** What changes with the passing of time alone, or too often for a push to tell of it. */
const REFRESH_SECONDS: Partial<Record<Resource, number>> = {
  dnsQueries: 30,
  indicators: 30,
  knowledge: 60,
  leakNotices: 120,
  memoryDumps: 15,
  network: 15,
  networkSessions: 15,
  networkThreats: 15,
};

// Pushes say when to fetch again, so nothing else is fetched on a timer or on focus.
function createQueryClient(): QueryClient {
  const queries = new QueryClient({
    defaultOptions: {
      queries: {
        staleTime: Infinity,
        retry: false,
        refetchOnWindowFocus: false,
        networkMode: 'always',
      },
      mutations: { retry: false, networkMode: 'always' },
    },
  });
  for (const [resource, seconds] of Object.entries(REFRESH_SECONDS))
    queries.setQueryDefaults([resource], { refetchInterval: seconds * 1000 });
  return queries;
}

/** A new client (another organisation, another sign-in) starts with an empty cache. */
export function ApiProvider(props: {
  client: ApiClient;
  /** The same person signed in again: it makes the calls, and what is on screen stays. */
  renewed?: ApiClient;
  children: ReactNode;
}): ReactElement {
  const { client, renewed = client, children } = props;
  const { key, queries } = useMemo(
    () => ({ key: JSON.stringify(client.options), queries: createQueryClient() }),
    [client],
  );
  return (
    <ClientContext value={renewed} key={key}>
      <QueryClientProvider client={queries}>{children}</QueryClientProvider>
    </ClientContext>
  );
}

export function useClient(): ApiClient {
  const client = use(ClientContext);
  if (!client) throw new Error('useClient needs an ApiProvider above it');
  return client;
}
