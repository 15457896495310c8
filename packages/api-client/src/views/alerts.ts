import { api, statusAfter, type Alert, type Verdict } from '@parapet/core';
import { ago, badge, observable, quantity, severityBadge, text, type Badge } from './cell';
import { markValue } from './indicator-marks';
import { defineView, type RowAction } from './view';

export const VERDICT_LABELS: Record<Verdict, string> = {
  true: 'True positive',
  false: 'False positive',
  benign: 'Benign',
};

export function alertStatusBadge(alert: Alert): Badge {
  const { status, verdict, suppressionId, contained, blocked } = alert;
  if (suppressionId) return { label: 'Suppressed', tone: 'neutral' };
  if (status !== 'closed' && contained) return { label: 'Contained', tone: 'good' };
  if (status === 'open' && blocked) return { label: 'Blocked', tone: 'low' };
  if (status === 'open') return { label: 'Open', tone: 'high' };
  if (status === 'acknowledged') return { label: 'Acknowledged', tone: 'info' };
  return verdict
    ? { label: VERDICT_LABELS[verdict], tone: 'neutral' }
    : { label: 'Resolved', tone: 'good' };
}

/** Or the next event that holds the value would open another alert. */
export const markAlertedValue: RowAction<Alert> = {
  label: 'Mark the value as a false positive',
  key: 'm',
  endpoint: api.indicatorMarks.create,
  applies: ({ detector }) => detector === 'indicator',
  run: (client, { organisationId, signature }) =>
    markValue(client, 'false-positive', { organisationId, ioc: signature ?? '' }),
};

function closeAs(
  verdict: Verdict,
  key: string,
): RowAction<Alert> & { verdict: Verdict; outcome: string } {
  const outcome = VERDICT_LABELS[verdict].toLowerCase();
  return {
    verdict,
    outcome,
    label: `Close as ${outcome}`,
    short: VERDICT_LABELS[verdict].split(' ')[0],
    key,
    endpoint: api.alerts.close,
    applies: (alert) => statusAfter(alert.status, 'close') !== null,
    next: verdict === 'false' ? markAlertedValue : undefined,
    async run(client, { id, title, version }) {
      await client.call(api.alerts.close, { params: { id }, body: { verdict, version } });
      return `Closed as ${outcome}: ${title}`;
    },
  };
}

export const VERDICT_ACTIONS = [
  closeAs('true', 't'),
  closeAs('false', 'f'),
  closeAs('benign', 'b'),
];

export const acknowledgeAlert: RowAction<Alert> = {
  label: 'Acknowledge',
  short: 'Ack',
  key: 'a',
  endpoint: api.alerts.acknowledge,
  applies: (alert) => statusAfter(alert.status, 'acknowledge') !== null,
  async run(client, { id, title, version }) {
    await client.call(api.alerts.acknowledge, { params: { id }, body: { version } });
    return `Acknowledged: ${title}`;
  },
};

export const alertsView = defineView({
  title: 'Alerts',
  endpoint: api.alerts.list,
  id: (alert) => alert.id,
  empty: {
    title: 'No active threats detected',
    hint: 'Alerts open when a website goes down, or a log holds a listed address or matches a rule.',
    command: 'parapet import access.log bad-addresses.txt',
  },
  columns: [
    { title: 'Severity', cell: (alert) => badge(severityBadge(alert.severity)), sort: 'severity' },
    { title: 'Alert', cell: (alert) => text(alert.title), sort: 'title', priority: 'main' },
    { title: 'Type', cell: (alert) => text(alert.category), sort: 'category', priority: 'low' },
    { title: 'Source', cell: (alert) => observable(alert.source), sort: 'source', priority: 'low' },
    { title: 'Count', cell: (alert) => quantity(alert.count), sort: 'count' },
    { title: 'Status', cell: (alert) => badge(alertStatusBadge(alert)), sort: 'status' },
    { title: 'Detected', cell: (alert) => ago(alert.detectedAt), sort: 'detectedAt' },
  ],
  actions: [
    acknowledgeAlert,
    ...VERDICT_ACTIONS,
    {
      ...markAlertedValue,
      short: 'Mark value',
      applies: ({ detector, verdict }) => detector === 'indicator' && verdict === 'false',
    },
    {
      label: 'Reopen',
      key: 'o',
      endpoint: api.alerts.reopen,
      applies: (alert) => statusAfter(alert.status, 'reopen') !== null,
      async run(client, { id, title, version }) {
        await client.call(api.alerts.reopen, { params: { id }, body: { version } });
        return `Reopened: ${title}`;
      },
    },
  ],
});
