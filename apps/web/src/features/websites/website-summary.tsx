import { websiteStatusBadge, websitesView } from '@parapet/api-client';
import { usePage } from '@parapet/api-client/react';
import { api, formatDuration, formatPercent, type Website } from '@parapet/core';
import { Globe } from 'lucide-react';
import type { ReactElement } from 'react';
import { Badge } from '../../ui/badge';
import { ViewAll } from '../../ui/button';
import { Card } from '../../ui/layout';
import { RowItem, Rows } from '../../ui/rows';
import { Empty, Loaded } from '../../ui/states';
import { SelectedWebsite, useOpenWebsite } from './website-panel';

const SHOWN = 5;

function figures({ uptime, belowThreshold, responseTime }: Website): string {
  const parts = [
    uptime !== null && `${formatPercent(uptime)} uptime${belowThreshold ? ' (low)' : ''}`,
    responseTime !== null && formatDuration(responseTime),
  ];
  return parts.filter(Boolean).join(' · ');
}

/** A few websites, the failing ones first. */
export function WebsiteSummary(): ReactElement {
  const open = useOpenWebsite();
  return (
    <Card title="Websites" aside={<ViewAll to="/website-monitoring" what="websites" />}>
      <Loaded query={usePage(api.websites.list, { sort: '-status', limit: SHOWN })}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty icon={Globe} {...websitesView.empty} />
          ) : (
            <Rows>
              {items.map((site) => (
                <RowItem
                  key={site.id}
                  title={site.name}
                  detail={figures(site)}
                  after={<Badge {...websiteStatusBadge(site)} />}
                  onOpen={() => open(site)}
                />
              ))}
            </Rows>
          )
        }
      </Loaded>
      <SelectedWebsite />
    </Card>
  );
}
