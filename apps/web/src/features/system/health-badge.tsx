import type { Badge as BadgeValue } from '@parapet/api-client';
import { useCall, useLiveState } from '@parapet/api-client/react';
import { api, pluralise } from '@parapet/core';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { Badge } from '../../ui/badge';

const UNKNOWN: BadgeValue = { label: 'Health unknown', tone: 'neutral' };

/** Follows the server's self-test, and says `healthy` only when that has passed. */
export function HealthBadge({ healthy }: { healthy: string }): ReactElement | null {
  const { data, isError } = useCall(api.system.selfTest);
  const unknown = useLiveState().status === 'lost' || isError;
  if (!data && !unknown) return null;

  const failing = data?.checks.filter(({ ok }) => !ok).length ?? 0;
  const known: BadgeValue =
    failing > 0
      ? { label: `${pluralise(failing, 'self-check')} failing`, tone: 'critical' }
      : { label: healthy, tone: 'good' };
  return (
    <Link to="/settings" title="See the self-checks">
      <Badge {...(unknown ? UNKNOWN : known)} />
    </Link>
  );
}
