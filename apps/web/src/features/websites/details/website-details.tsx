import {
  code,
  quantity,
  text,
  time,
  websitesView,
  websiteStatusBadge,
  formatLength,
} from '@parapet/api-client';
import {
  formatDuration,
  formatJsonCondition,
  pluralise,
  quoteQueryValue,
  SECOND,
  type Website,
} from '@parapet/core';
import type { ReactElement } from 'react';
import { Badge } from '../../../ui/badge';
import { ViewAll } from '../../../ui/button';
import { Facts } from '../../../ui/facts';
import { Card, Muted, Row } from '../../../ui/layout';
import { useOwnerCell } from '../../../ui/list/organisation-column';
import { ActionButtons } from '../../../ui/list/row-actions';
import { Notice } from '../../../ui/notice';
import { Ago } from '../../../ui/time';
import { BadgeLinks } from '../../status-pages/badge-links';
import { EditWebsiteButton } from '../website-buttons';
import { RecentOutages } from '../outages';
import { RenewPushAddressButton } from '../push-address';
import { RecentChecks } from '../recent-checks';
import styles from './details.module.css';
import { Inspections } from './inspections';
import { UptimeHistory } from './uptime-history';

function StateNotice({ site }: { site: Website }): ReactElement | null {
  if (site.state === 'paused')
    return (
      <Notice tone="neutral">Paused: it is not checked, and this time counts as unknown.</Notice>
    );
  if (site.stale)
    return (
      <Notice tone="medium">Its check is overdue, so what is shown may be out of date.</Notice>
    );
  if (site.state === 'maintenance')
    return (
      <Notice tone="info">
        In maintenance: failures open no alert, and this time counts as unknown.
      </Notice>
    );
  if (!site.errorMessage) return null;
  return <Notice tone={site.state === 'down' ? 'critical' : 'medium'}>{site.errorMessage}</Notice>;
}

function Setup({ site }: { site: Website }): ReactElement {
  const http = site.type === 'http';
  const expected = [
    http && `Status ${site.acceptedStatuses.join(', ')}`,
    site.keyword && `with "${site.keyword}"`,
    site.absentKeyword && `without "${site.absentKeyword}"`,
    ...site.jsonConditions.map(formatJsonCondition),
    site.dnsExpected,
  ];
  return (
    <Facts
      facts={{
        Organisation: useOwnerCell()(site),
        Description: text(site.description),
        Tags: text(site.tags.join(', ')),
        Request: code(http ? `${site.method} ${site.url}` : null),
        Expects: text(expected.filter(Boolean).join(' · ')),
        'Latency limit': quantity(site.latencyLimit, formatDuration),
        'Answered from': code(site.address),
        'Check interval': quantity(site.checkInterval * SECOND, formatLength),
        [site.type === 'push' ? 'Next call due' : 'Next check']: time(site.nextCheckAt),
        Alerts: text(
          site.alertsEnabled
            ? `After ${pluralise(site.failuresBeforeAlert, 'failure')} in a row`
            : 'Off',
        ),
        Reference: text(
          site.reference ? "Tells Parapet's own outages from those of other sites" : null,
        ),
      }}
    />
  );
}

/** Loaded on demand, with the chart library. */
export default function WebsiteDetails({
  site,
  onClose,
}: {
  site: Website;
  onClose: () => void;
}): ReactElement {
  const listed = (tab: string): string =>
    `/website-monitoring?${new URLSearchParams({ tab, q: `websiteId:${quoteQueryValue(site.id)}` })}`;
  return (
    <>
      <div className={styles.lead}>
        <Row>
          <Badge {...websiteStatusBadge(site)} />
          {site.lastCheckedAt && (
            <Muted>
              Checked: <Ago time={site.lastCheckedAt} />
            </Muted>
          )}
        </Row>
        <Row>
          <EditWebsiteButton site={site} />
          <RenewPushAddressButton site={site} />
          <ActionButtons view={websitesView} item={site} onDeleted={onClose} />
        </Row>
      </div>
      <StateNotice site={site} />
      <UptimeHistory site={site} />
      <Card title="Outages" aside={<ViewAll to={listed('outages')} what="outages" />}>
        <RecentOutages websiteId={site.id} />
      </Card>
      {site.type === 'http' && <Inspections site={site} />}
      <Card title="Recent Checks" aside={<ViewAll to={listed('logs')} what="checks" />}>
        <RecentChecks websiteId={site.id} />
      </Card>
      <Card padded title="Set-up">
        <Setup site={site} />
      </Card>
      <BadgeLinks site={site} />
    </>
  );
}
