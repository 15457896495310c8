import { api, formatDuration, pluralise, type BulkAction, type Website } from '@parapet/core';
import { ago, badge, code, quantity, text, time } from './cell';
import { defineView, type RowAction } from './view';
import {
  certificateCell,
  CHECK_STATUS_BADGES,
  formatLength,
  gradeBadge,
  MONITOR_TYPE_LABELS,
  uptimeCell,
  websiteStatusBadge,
} from './website-format';

const BULK_VERBS: Record<BulkAction['action'], string> = {
  pause: 'Paused',
  resume: 'Resumed',
  check: 'Checking',
  tag: 'Tagged',
  untag: 'Untagged',
  delete: 'Deleted',
};

/** What a bulk action did, such as "Paused 3 of 5 websites". */
export function bulkSentence(
  action: BulkAction['action'],
  { matched, changed }: { matched: number; changed: number },
): string {
  const some = changed === matched ? '' : `${changed} of `;
  return `${BULK_VERBS[action]} ${some}${pluralise(matched, 'website')}`;
}

export const deleteWebsitesQuestion = (count: number): string =>
  `Delete ${pluralise(count, 'website')}, with all monitoring logs?`;

function setMonitoring(label: string, monitoringEnabled: boolean): RowAction<Website> {
  return {
    label,
    key: 'p',
    endpoint: api.websites.update,
    applies: (site) => site.monitoringEnabled !== monitoringEnabled,
    async run(client, { id, name }) {
      await client.call(api.websites.update, { params: { id }, body: { monitoringEnabled } });
      return `${monitoringEnabled ? 'Resumed' : 'Paused'} ${name}`;
    },
  };
}

export const deleteWebsite: RowAction<Website> = {
  label: 'Delete',
  key: 'd',
  endpoint: api.websites.remove,
  confirm: (site) => `Delete ${site.name} and all its monitoring logs?`,
  async run(client, { id, name }) {
    await client.call(api.websites.remove, { params: { id } });
    return `Deleted ${name}`;
  },
};

/** Apart from the view's actions, since the new address must stay in sight until it is copied. */
export const renewPushUrlQuestion = (site: Website): string =>
  `Give ${site.name} a new push address? The old one stops working.`;

export const websitesView = defineView({
  title: 'Websites',
  endpoint: api.websites.list,
  id: (site) => site.id,
  empty: {
    title: 'No websites being monitored',
    hint: 'Add one and it is checked at once, then on schedule.',
    command: 'parapet site add https://example.com',
  },
  columns: [
    { title: 'Name', cell: (site) => text(site.name), sort: 'name', priority: 'main' },
    { title: 'URL', cell: (site) => code(site.url), sort: 'url', priority: 'low' },
    { title: 'Status', cell: (site) => badge(websiteStatusBadge(site)), sort: 'status' },
    {
      title: 'Response',
      cell: (site) => quantity(site.responseTime, formatDuration),
      sort: 'responseTime',
    },
    { title: 'Uptime 24h', cell: uptimeCell },
    {
      title: 'Grade',
      cell: (site) => badge(gradeBadge(site.securityGrade)),
      sort: 'securityScore',
    },
    { title: 'Certificate', cell: (site) => certificateCell(site), sort: 'certificateExpiresAt' },
    { title: 'Checked', cell: (site) => ago(site.lastCheckedAt), sort: 'lastCheckedAt' },
    {
      title: 'Type',
      cell: (site) => text(MONITOR_TYPE_LABELS[site.type]),
      sort: 'type',
      priority: 'low',
    },
    { title: 'Tags', cell: (site) => text(site.tags.join(', ')), priority: 'low' },
  ],
  actions: [
    {
      label: 'Check now',
      key: 'c',
      endpoint: api.websites.check,
      applies: (site) => site.monitoringEnabled && site.type !== 'push',
      async run(client, { id, name }) {
        const logs = await client.call(api.websites.check, { params: { id } });
        const failed = logs.find((log) => log.status === 'critical');
        return failed ? `${name}: ${failed.errorMessage}` : `${name} is online`;
      },
    },
    setMonitoring('Pause', false),
    setMonitoring('Resume', true),
    deleteWebsite,
  ],
});

export const monitoringLogsView = defineView({
  title: 'Monitoring Logs',
  endpoint: api.monitoringLogs.list,
  id: (log) => log.id,
  empty: { title: 'No checks yet', hint: 'Every check of a monitored website is listed here.' },
  columns: [
    { title: 'Time', cell: (log) => time(log.checkedAt), sort: 'checkedAt' },
    { title: 'Website', cell: (log) => text(log.websiteName), sort: 'websiteName', narrowest: 14 },
    { title: 'Check', cell: (log) => text(log.checkType), sort: 'checkType' },
    { title: 'Status', cell: (log) => badge(CHECK_STATUS_BADGES[log.status]), sort: 'status' },
    {
      title: 'Response',
      cell: (log) => quantity(log.responseTime, formatDuration),
      sort: 'responseTime',
      priority: 'low',
    },
    { title: 'HTTP', cell: (log) => quantity(log.statusCode), sort: 'statusCode', priority: 'low' },
    {
      title: 'Score',
      cell: (log) => quantity(log.securityScore),
      sort: 'securityScore',
      priority: 'low',
    },
    { title: 'Detail', cell: (log) => text(log.errorMessage), priority: 'main', narrowest: 17 },
  ],
});

export const outagesView = defineView({
  title: 'Outages',
  endpoint: api.outages.list,
  id: (outage) => outage.id,
  empty: { title: 'No outages', hint: 'Each time that a website is down is listed here.' },
  columns: [
    { title: 'Started', cell: (outage) => time(outage.startedAt), sort: 'startedAt' },
    {
      title: 'Website',
      cell: (outage) => text(outage.websiteName),
      sort: 'websiteName',
      narrowest: 14,
    },
    {
      title: 'Ended',
      cell: ({ endedAt }) =>
        endedAt ? time(endedAt) : badge({ label: 'ONGOING', tone: 'critical' }),
      sort: 'endedAt',
      priority: 'low',
    },
    {
      title: 'Lasted',
      cell: ({ durationMs, endedAt }) =>
        quantity(durationMs, (length) => `${formatLength(length)}${endedAt ? '' : ' so far'}`),
      sort: 'durationMs',
    },
    {
      title: 'Cause',
      cell: (outage) => text(outage.cause),
      sort: 'cause',
      priority: 'main',
      narrowest: 20,
    },
  ],
});
