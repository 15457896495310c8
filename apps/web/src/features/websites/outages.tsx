import { formatLength, outagesView } from '@parapet/api-client';
import { usePage } from '@parapet/api-client/react';
import { api } from '@parapet/core';
import { Eye } from 'lucide-react';
import type { ReactElement } from 'react';
import { Badge } from '../../ui/badge';
import { Button } from '../../ui/button';
import { ViewList } from '../../ui/list/view-list';
import { RowItem, Rows } from '../../ui/rows';
import { Loaded } from '../../ui/states';
import { Time } from '../../ui/time';
import { useUrlState } from '../../ui/url-state';
import { useOpenWebsite } from './website-panel';

const RECENT_OUTAGES = 5;

export function Outages(): ReactElement {
  const url = useUrlState();
  return (
    <ViewList
      view={outagesView}
      noun="Outage"
      example="durationMs > 60000"
      extraActions={({ websiteId }) => (
        <Button icon={Eye} onClick={() => url.set({ selected: null, website: websiteId })}>
          View the website
        </Button>
      )}
    />
  );
}

/** The latest outages of one website, or of all. */
export function RecentOutages({ websiteId }: { websiteId?: string }): ReactElement {
  const open = useOpenWebsite();
  return (
    <Loaded query={usePage(api.outages.list, { websiteId, limit: RECENT_OUTAGES })}>
      {({ items }) =>
        items.length === 0 ? (
          <Rows>
            <RowItem title={outagesView.empty.title} detail={outagesView.empty.hint} />
          </Rows>
        ) : (
          <Rows>
            {items.map((outage) => (
              <RowItem
                key={outage.id}
                title={websiteId ? outage.cause : outage.websiteName}
                detail={<Time time={outage.startedAt} />}
                onOpen={websiteId ? undefined : () => open({ id: outage.websiteId })}
                after={
                  <>
                    {formatLength(outage.durationMs)}
                    {!outage.endedAt && <Badge label="ONGOING" tone="critical" />}
                  </>
                }
              />
            ))}
          </Rows>
        )
      }
    </Loaded>
  );
}
