import {
  api,
  formatDuration,
  formatPercent,
  type CheckStatus,
  type Website,
  type WebsiteState,
} from '@parapet/core';
import { ago, badge, code, quantity, text, time, type Badge, type Cell } from './cell';
import { defineView, type RowAction } from './view';

const STATE_BADGES: Record<WebsiteState, Badge> = {
  up: { label: 'ONLINE', tone: 'good' },
  paused: { label: 'PAUSED', tone: 'neutral' },
  maintenance: { label: 'MAINTENANCE', tone: 'neutral' },
  unknown: { label: 'UNKNOWN', tone: 'neutral' },
  retrying: { label: 'ERROR', tone: 'medium' },
  down: { label: 'ERROR', tone: 'critical' },
};

export function websiteStatusBadge(site: Website): Badge {
  const { state } = site;
  if (state === 'paused') return STATE_BADGES.paused;
  if (!site.lastCheckedAt)
    return { label: site.type === 'push' ? 'WAITING' : 'NOT CHECKED', tone: 'neutral' };
  if (site.stale) return { label: 'STALE', tone: 'medium' };
  if (state !== 'retrying') return STATE_BADGES[state];
  return {
    ...STATE_BADGES.retrying,
    label: `ERROR ${site.consecutiveFailures}/${site.failuresBeforeAlert}`,
  };
}

export const CHECK_STATUS_BADGES: Record<CheckStatus | 'unknown', Badge> = {
  unknown: STATE_BADGES.unknown,
  ok: { label: 'HEALTHY', tone: 'good' },
  warning: { label: 'WARNING', tone: 'medium' },
  critical: { label: 'CRITICAL', tone: 'critical' },
};

export function uptimeCell({ uptime, belowThreshold }: Website): Cell {
  const cell = quantity(uptime, formatPercent);
  if (cell.kind !== 'quantity' || !belowThreshold) return cell;
  return { ...cell, text: `${cell.text} low`, tone: 'medium' };
}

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
    { title: 'Checked', cell: (site) => ago(site.lastCheckedAt), sort: 'lastCheckedAt' },
  ],
  actions: [
    {
      label: 'Check now',
      key: 'c',
      endpoint: api.websites.check,
      applies: (site) => site.monitoringEnabled,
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
    { title: 'Website', cell: (log) => text(log.websiteName), sort: 'websiteName' },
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
    { title: 'Detail', cell: (log) => text(log.errorMessage), priority: 'main' },
  ],
});
