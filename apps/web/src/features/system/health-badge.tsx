import type { Badge as BadgeValue } from '@parapet/api-client';
import { useCall, useLiveState } from '@parapet/api-client/react';
import { api, pluralise } from '@parapet/core';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { Badge } from '../../ui/badge';
import { Muted, Row } from '../../ui/layout';

const UNKNOWN: BadgeValue = { label: 'Unknown', tone: 'neutral' };

/** Follows the server's self-test, and says `healthy` only when that has passed. */
export function HealthBadge({ healthy }: { healthy: string }): ReactElement | null {
  const { data, isError } = useCall(api.system.selfTest);
  const unknown = useLiveState().status === 'lost' || isError;
  if (!data && !unknown) return null;

  const failing = data?.checks.filter(({ ok }) => !ok).length ?? 0;
  const known: BadgeValue =
    failing > 0
      ? { label: `${pluralise(failing, 'check')} failing`, tone: 'critical' }
      : { label: healthy, tone: 'good' };
  return (
    <Link to="/settings">
      <Row>
        <Muted>Self-test</Muted>
        <Badge {...(unknown ? UNKNOWN : known)} />
      </Row>
    </Link>
  );
}
