import { MAX_FEED_EVENTS, severityBadge } from '@parapet/api-client';
import { useFeed, useLiveState } from '@parapet/api-client/react';
import { Radio, WifiOff } from 'lucide-react';
import type { ReactElement } from 'react';
import { Badge } from '../../ui/badge';
import { Card } from '../../ui/layout';
import { RowItem, Rows } from '../../ui/rows';
import { Empty } from '../../ui/states';
import { Time } from '../../ui/time';
import { useUrlState } from '../../ui/url-state';
import { ALERT_PARAMETER, SelectedAlert } from '../alerts/alert-panel';

function NothingYet(): ReactElement {
  return useLiveState().status === 'lost' ? (
    <Empty
      icon={WifiOff}
      tone="medium"
      title="Not listening"
      hint="The feed resumes when the connection is back."
    />
  ) : (
    <Empty
      icon={Radio}
      title="Listening"
      hint={`Alerts, website changes and imports appear as they happen. The newest ${MAX_FEED_EVENTS} are kept while the console is open.`}
    />
  );
}

export function LiveFeed(): ReactElement {
  const feed = useFeed();
  const url = useUrlState();
  return (
    <Card>
      {feed.length === 0 ? (
        <NothingYet />
      ) : (
        <Rows>
          {feed.map(({ id, severity, message, service, timestamp, alertId }) => (
            <RowItem
              key={id}
              title={message}
              detail={service}
              after={
                <>
                  <Badge {...severityBadge(severity)} />
                  <Time time={timestamp} />
                </>
              }
              onOpen={alertId ? () => url.set({ [ALERT_PARAMETER]: alertId }) : undefined}
            />
          ))}
        </Rows>
      )}
      <SelectedAlert />
    </Card>
  );
}
