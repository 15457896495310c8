import { renewPushUrlQuestion, websitesView, type RowAction } from '@parapet/api-client';
import { useCall } from '@parapet/api-client/react';
import { api, mayCall, UPTIME_WINDOWS, type Website } from '@parapet/core';
import { useState, type ReactElement } from 'react';
import { RECENT_CHECKS, RECENT_OUTAGES, websiteDetails } from '../../details/website';
import { DetailsPanel, type DetailsProps } from '../../ui/details-panel';
import { bind } from '../../ui/keys/key-table';
import { useShell } from '../../ui/shell-context';
import { useRowKeys, useStartAction } from '../../ui/use-row-keys';
import { editSiteForm, pushUrlNotice } from './site-form';

export function SiteDetails({ item: { id }, ...place }: DetailsProps<Website>): ReactElement {
  const { identity, choose, fill } = useShell();
  const start = useStartAction<Website>();
  const [switches, setSwitches] = useState(0);
  const window = UPTIME_WINDOWS[switches % UPTIME_WINDOWS.length] ?? '24h';
  const params = { id };
  const calls = [
    useCall(api.websites.get, { params }),
    useCall(api.websites.report, { params }),
    useCall(api.websites.history, { params, query: { window } }),
    useCall(api.outages.list, { query: { websiteId: id, limit: RECENT_OUTAGES } }),
    useCall(api.monitoringLogs.list, { query: { websiteId: id, limit: RECENT_CHECKS } }),
  ] as const;
  const [{ data: site }, { data: report }, { data: history }, { data: outages }, { data: logs }] =
    calls;
  const records = report && history && outages && logs && { report, history, outages, logs };

  const renew: RowAction<Website> = {
    label: 'Renew',
    key: '',
    endpoint: api.websites.renewPushUrl,
    confirm: renewPushUrlQuestion,
    async run(client, { name }) {
      choose(pushUrlNotice((await client.call(api.websites.renewPushUrl, { params })).pushUrl));
      return `${name} has a new address`;
    },
  };
  const mayEdit = site && mayCall(identity, api.websites.update);
  const keys = [
    bind('window', () => setSwitches(switches + 1)),
    ...(mayEdit ? [bind('edit', () => fill(editSiteForm(site)))] : []),
    ...(mayEdit && site.type === 'push' ? [bind('renewPush', () => start(renew, site))] : []),
    ...useRowKeys(websitesView, site),
  ];
  return (
    <DetailsPanel
      title="Website"
      details={site && records && websiteDetails(site, records, window)}
      error={calls.find(({ error }) => error)?.error}
      keys={keys}
      {...place}
    />
  );
}
