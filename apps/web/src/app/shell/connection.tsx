import { CONNECTION_LOST, type Badge as BadgeValue, type LiveStatus } from '@parapet/api-client';
import { useLiveState } from '@parapet/api-client/react';
import { WifiOff } from 'lucide-react';
import type { ReactElement } from 'react';
import { Badge } from '../../ui/badge';
import { Muted } from '../../ui/layout';
import { Notice } from '../../ui/notice';
import { Time } from '../../ui/time';

const BADGES: Record<LiveStatus, BadgeValue> = {
  connecting: { label: 'Connecting', tone: 'neutral' },
  connected: { label: 'Live', tone: 'good' },
  lost: { label: 'Offline', tone: 'critical' },
};

export function LiveBadge(): ReactElement {
  return <Badge {...BADGES[useLiveState().status]} />;
}

export function ConnectionBanner({ also }: { also?: string }): ReactElement | null {
  const { lostAt } = useLiveState();
  if (!lostAt) return null;
  return (
    <Notice banner tone="medium" icon={WifiOff}>
      <strong>{CONNECTION_LOST}</strong> {also && <span>{also}</span>}{' '}
      <Muted>
        No updates since <Time time={lostAt} />.
      </Muted>
    </Notice>
  );
}
