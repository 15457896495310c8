import { websitesView } from '@parapet/api-client';
import { useCall } from '@parapet/api-client/react';
import { api, type Website } from '@parapet/core';
import type { ReactElement } from 'react';
import { RECENT_CHECKS, websiteDetails } from '../details/website';
import { DetailsPanel, type DetailsProps } from '../ui/details-panel';
import { ListBrowser } from '../ui/list-browser';
import type { ScreenProps } from '../ui/space';
import { useRowKeys } from '../ui/use-row-keys';

function WebsiteDetails({ item: { id }, ...place }: DetailsProps<Website>): ReactElement {
  const site = useCall(api.websites.get, { params: { id } });
  const logs = useCall(api.monitoringLogs.list, { query: { websiteId: id, limit: RECENT_CHECKS } });
  return (
    <DetailsPanel
      title="Website"
      details={site.data && logs.data && websiteDetails(site.data, logs.data)}
      error={site.error ?? logs.error}
      keys={useRowKeys(websitesView, site.data)}
      {...place}
    />
  );
}

export function WebsitesScreen({ size }: ScreenProps): ReactElement {
  return <ListBrowser view={websitesView} Details={WebsiteDetails} size={size} />;
}
