import { queryKey, useClient } from '@parapet/api-client/react';
import { api, SECOND } from '@parapet/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { Badge } from '../../ui/badge';

const CHECK_EVERY = 15 * SECOND;
const PATIENCE = 10 * SECOND;

/** A visitor has no live connection, so this asks the health check on a timer. */
export function OnlineIndicator({ label }: { label: string }): ReactElement {
  const client = useClient();
  const { status } = useQuery({
    queryKey: queryKey(api.system.health),
    queryFn: () => client.call(api.system.health, { signal: AbortSignal.timeout(PATIENCE) }),
    refetchInterval: CHECK_EVERY,
  });
  return (
    <span role="status" aria-label="Server">
      {status === 'success' && <Badge label={label} tone="good" />}
      {status === 'error' && <Badge label="Offline" tone="critical" />}
    </span>
  );
}
