import { api, formatPercent, type Alert, type AlertTrends, type HistoryEntry } from '@parapet/core';
import { alertsView } from './alerts';
import { ago, badge, code, observable, quantity, severityBadge, text, type Cell } from './cell';
import { defineView } from './view';

export const shareText = (share: number): string => formatPercent(Math.round(share * 1000) / 10);

export function signatureCell({ detector, signature }: Alert): Cell {
  return detector === 'indicator' ? observable(signature, { defanged: true }) : code(signature);
}

/** Every field of the queue, for where there is room and for exports. */
export const alertQueueView = defineView({
  ...alertsView,
  columns: [
    ...alertsView.columns,
    {
      title: 'Assignee',
      cell: ({ assignee }) => text(assignee),
      sort: 'assignee',
      priority: 'low',
    },
    { title: 'Target', cell: ({ target }) => observable(target), sort: 'target', priority: 'low' },
    { title: 'Author', cell: ({ author }) => text(author), sort: 'author', priority: 'low' },
    { title: 'Signature', cell: signatureCell, sort: 'signature', priority: 'low' },
    {
      title: 'Confidence',
      cell: ({ confidence }) => quantity(confidence, shareText),
      sort: 'confidence',
      priority: 'low',
    },
  ],
});

export const alertGroupsView = defineView({
  title: 'Alert Groups',
  endpoint: api.alerts.groups,
  id: (group) => `group ${group.id}`,
  empty: { title: 'No alerts to group', hint: 'Alerts of another status may be waiting.' },
  columns: [
    { title: 'Severity', cell: ({ severity }) => badge(severityBadge(severity)), sort: 'severity' },
    { title: 'Group', cell: ({ name }) => text(name), sort: 'name', priority: 'main' },
    { title: 'Alerts', cell: ({ alerts }) => quantity(alerts), sort: 'alerts' },
    { title: 'Hits', cell: ({ hits }) => quantity(hits), sort: 'hits' },
    { title: 'Last seen', cell: ({ lastSeen }) => ago(lastSeen), sort: 'lastSeen' },
  ],
});

export function historySentence({ actor, kind, text: what }: HistoryEntry): string {
  return kind === 'comment' ? `${actor}: ${what}` : `${actor} ${what}`;
}

export function trendText({ change, current }: AlertTrends['trends'][number]): string {
  if (change === null) return current.alerts > 0 ? 'None before' : 'None in either period';
  return change === 0
    ? 'No change'
    : `${change > 0 ? '+' : '−'}${shareText(Math.abs(change) / 100)}`;
}
