import { quantity, text, time, websitesView } from '@parapet/api-client';
import { useCall } from '@parapet/api-client/react';
import { api, formatPercent, pluralise, quoteQueryValue, type Website } from '@parapet/core';
import type { ReactElement } from 'react';
import { ViewAll } from '../../ui/button';
import { Facts } from '../../ui/facts';
import { Card, Row } from '../../ui/layout';
import { ActionButtons } from '../../ui/list/row-actions';
import { columnFacts } from '../../ui/list/view-list';
import { SidePanel } from '../../ui/modal';
import { Notice } from '../../ui/notice';
import { Loaded } from '../../ui/states';
import { useUrlState } from '../../ui/url-state';
import { EditWebsiteButton } from './edit-website';
import { Heartbeat } from './heartbeat';
import { RecentChecks } from './recent-checks';

const WEBSITE_PARAMETER = 'website';

/** Opens a website in the page's `SelectedWebsite`. */
export function useOpenWebsite(): (site: Website) => void {
  const url = useUrlState();
  return ({ id }) => url.set({ [WEBSITE_PARAMETER]: id });
}

function WebsiteDetails({ site, onClose }: { site: Website; onClose: () => void }): ReactElement {
  const logs = new URLSearchParams({ tab: 'logs', q: `websiteId:${quoteQueryValue(site.id)}` });
  return (
    <>
      {site.status === 'error' && <Notice tone="critical">{site.errorMessage}</Notice>}
      <Row>
        <EditWebsiteButton site={site} />
        <ActionButtons view={websitesView} item={site} onDeleted={onClose} />
      </Row>
      <Card padded>
        <Heartbeat site={site} />
        <Facts
          facts={{
            ...columnFacts(websitesView, site),
            Description: text(site.description),
            'Next check': time(site.nextCheckAt),
            'Check interval': text(pluralise(site.checkInterval, 'second')),
            'Uptime threshold': quantity(site.uptimeThreshold, formatPercent),
            Alerts: text(
              site.alertsEnabled
                ? `After ${pluralise(site.failuresBeforeAlert, 'failure')} in a row`
                : 'Off',
            ),
            'Certificate expires': time(site.certificateExpiresAt),
            'Security score': quantity(site.securityScore, (score) => `${score}/100`),
          }}
        />
      </Card>
      <Card
        title="Recent Checks"
        aside={<ViewAll to={`/website-monitoring?${logs}`} what="checks" />}
      >
        <RecentChecks websiteId={site.id} />
      </Card>
    </>
  );
}

function WebsitePanel({ id, onClose }: { id: string; onClose: () => void }): ReactElement {
  const website = useCall(api.websites.get, { params: { id } });
  return (
    <SidePanel title={website.data?.name ?? 'Website'} onClose={onClose}>
      <Loaded query={website}>{(site) => <WebsiteDetails site={site} onClose={onClose} />}</Loaded>
    </SidePanel>
  );
}

/** The side panel of whichever website the URL names. */
export function SelectedWebsite(): ReactElement | null {
  const url = useUrlState();
  const id = url.get(WEBSITE_PARAMETER);
  return id ? (
    <WebsitePanel id={id} onClose={() => url.set({ [WEBSITE_PARAMETER]: null })} />
  ) : null;
}
