import { api, CHANNEL_LABELS, type Channel, type Delivery } from '@parapet/core';
import { ago, badge, code, quantity, severityBadge, text, time, type Badge } from './cell';
import { defineView, type RowAction } from './view';

export function channelBadge({ enabled, lastAttemptAt, lastError }: Channel): Badge {
  if (!enabled) return { label: 'Paused', tone: 'neutral' };
  if (!lastAttemptAt) return { label: 'Not tried', tone: 'neutral' };
  return lastError ? { label: 'Failing', tone: 'critical' } : { label: 'Working', tone: 'good' };
}

export function deliveryBadge({ status, attempts }: Delivery): Badge {
  if (status === 'sent') return { label: 'Sent', tone: 'good' };
  if (status === 'failed') return { label: 'Failed', tone: 'critical' };
  return attempts > 0
    ? { label: 'Retrying', tone: 'medium' }
    : { label: 'Queued', tone: 'neutral' };
}

function routeText({ detectors, tags, filter }: Channel): string {
  return [detectors.join(', '), tags.length > 0 && `tagged ${tags.join(', ')}`, filter]
    .filter(Boolean)
    .join(' · ');
}

export const testChannel: RowAction<Channel> = {
  label: 'Send a test',
  short: 'Test',
  key: 't',
  endpoint: api.channels.test,
  async run(client, { id, name }) {
    const { error } = await client.call(api.channels.test, { params: { id } });
    if (error) throw new Error(`${name}: ${error}`);
    return `${name} accepted the test`;
  },
};

function switchChannel(enabled: boolean, label: string, done: string): RowAction<Channel> {
  return {
    label,
    key: 'p',
    endpoint: api.channels.update,
    applies: (channel) => channel.enabled !== enabled,
    async run(client, { id, name }) {
      await client.call(api.channels.update, { params: { id }, body: { enabled } });
      return `${done} ${name}`;
    },
  };
}

export const deleteChannel: RowAction<Pick<Channel, 'id' | 'name'>> = {
  label: 'Delete',
  key: 'd',
  endpoint: api.channels.remove,
  confirm: ({ name }) => `Delete ${name}, its history and whatever waits to be sent to it?`,
  async run(client, { id, name }) {
    await client.call(api.channels.remove, { params: { id } });
    return `Deleted ${name}`;
  },
};

export const channelsView = defineView({
  title: 'Channels',
  endpoint: api.channels.list,
  id: (channel) => channel.id,
  empty: {
    title: 'No notification channels',
    hint: 'Until there is one, alerts show only in the consoles.',
    command: 'parapet channel add slack --url URL',
  },
  columns: [
    { title: 'Name', cell: ({ name }) => text(name), sort: 'name', priority: 'main' },
    { title: 'Kind', cell: ({ kind }) => text(CHANNEL_LABELS[kind]), sort: 'kind' },
    { title: 'Host', cell: ({ host }) => code(host), sort: 'host', priority: 'low' },
    {
      title: 'Least severity',
      cell: ({ minSeverity }) => badge(severityBadge(minSeverity)),
      sort: 'minSeverity',
    },
    { title: 'Only', cell: (channel) => text(routeText(channel)), priority: 'low' },
    { title: 'Status', cell: (channel) => badge(channelBadge(channel)) },
    {
      title: 'Last tried',
      cell: ({ lastAttemptAt }) => ago(lastAttemptAt),
      sort: 'lastAttemptAt',
      priority: 'low',
    },
  ],
  actions: [
    testChannel,
    switchChannel(false, 'Pause', 'Paused'),
    switchChannel(true, 'Resume', 'Resumed'),
    deleteChannel,
  ],
});

export const deliveriesView = defineView({
  title: 'Deliveries',
  endpoint: api.deliveries.list,
  id: (delivery) => delivery.id,
  empty: { title: 'Nothing sent yet', hint: 'Every notification is listed here with its result.' },
  columns: [
    { title: 'Time', cell: ({ createdAt }) => time(createdAt), sort: 'createdAt' },
    { title: 'Channel', cell: ({ channelName }) => text(channelName), sort: 'channelName' },
    { title: 'Message', cell: ({ title }) => text(title), sort: 'title', priority: 'main' },
    { title: 'Status', cell: (delivery) => badge(deliveryBadge(delivery)), sort: 'status' },
    {
      title: 'Attempts',
      cell: ({ attempts }) => quantity(attempts),
      sort: 'attempts',
      priority: 'low',
    },
    { title: 'Error', cell: ({ error }) => text(error), priority: 'low' },
  ],
});
