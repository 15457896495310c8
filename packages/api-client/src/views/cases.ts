import { api, caseName, isWorkedOn, type Case, type CaseStatus } from '@parapet/core';
import { CLEARANCE_BADGES } from './accounts';
import { VERDICT_LABELS } from './alerts';
import { ago, badge, code, quantity, severityBadge, text, type Badge, type Cell } from './cell';
import { defineView, type RowAction } from './view';

const STATUS_BADGES: Record<CaseStatus, Badge> = {
  open: { label: 'Open', tone: 'high' },
  investigating: { label: 'Investigating', tone: 'info' },
  contained: { label: 'Contained', tone: 'good' },
  closed: { label: 'Closed', tone: 'neutral' },
  merged: { label: 'Merged', tone: 'neutral' },
};

export function caseStatusBadge({ status, verdict }: Pick<Case, 'status' | 'verdict'>): Badge {
  return verdict ? { label: VERDICT_LABELS[verdict], tone: 'neutral' } : STATUS_BADGES[status];
}

/** Counts down until someone responds, and then says whether that was in time. */
export function deadlineCell({ status, respondBy, respondedAt, escalatedAt }: Case): Cell {
  if (status === 'merged') return text(null);
  if (!respondedAt)
    return escalatedAt ? badge({ label: 'OVERDUE', tone: 'critical' }) : ago(respondBy);
  const isLate = respondedAt > respondBy;
  return badge(isLate ? { label: 'Late', tone: 'medium' } : { label: 'Met', tone: 'good' });
}

export const respondToCase: RowAction<Case> = {
  label: 'Respond',
  key: 'p',
  endpoint: api.cases.respond,
  applies: ({ status }) => status === 'open',
  run: async (client, { id }) =>
    `Responded to ${caseName(await client.call(api.cases.respond, { params: { id } }))}`,
};

const reopenCase: RowAction<Case> = {
  label: 'Reopen',
  key: 'o',
  endpoint: api.cases.reopen,
  applies: ({ status }) => status === 'closed',
  run: async (client, { id }) =>
    `Reopened ${caseName(await client.call(api.cases.reopen, { params: { id } }))}`,
};

export const openTicket: RowAction<Case> = {
  label: 'Open a Ticket',
  key: 'T',
  endpoint: api.cases.openTicket,
  applies: (one) => isWorkedOn(one) && (one.ticketState ?? 'failed') === 'failed',
  async run(client, { id, ticketState }) {
    const body = { again: ticketState === 'unknown' };
    const opened = await client.call(api.cases.openTicket, { params: { id }, body });
    return `Opened the ticket ${opened.ticketKey ?? opened.ticketUrl}`;
  },
};

const openTicketAgain: RowAction<Case> = {
  ...openTicket,
  label: 'Ask Again',
  applies: (one) => isWorkedOn(one) && one.ticketState === 'unknown',
  confirm: () => 'The last request may have opened a ticket. Have you looked, and found none?',
};

export const TICKET_ACTIONS = [openTicket, openTicketAgain];

export const casesView = defineView({
  title: 'Cases',
  endpoint: api.cases.list,
  id: ({ id }) => id,
  empty: {
    title: 'No cases under investigation',
    hint: 'Escalate an alert, or open a case with a title alone.',
    command: 'parapet case add --alert ID',
  },
  columns: [
    { title: 'No.', cell: ({ number }) => code(`#${number}`), sort: 'number' },
    { title: 'Severity', cell: ({ severity }) => badge(severityBadge(severity)), sort: 'severity' },
    {
      title: 'Case',
      cell: ({ title }) => text(title),
      sort: 'title',
      priority: 'main',
      narrowest: 28,
    },
    { title: 'Status', cell: (one) => badge(caseStatusBadge(one)), sort: 'status' },
    { title: 'Response', cell: deadlineCell, sort: 'respondBy' },
    { title: 'Assignee', cell: (one) => text(one.assignee), sort: 'assignee' },
    {
      title: 'Marking',
      cell: ({ classification }) =>
        badge(classification === 'unclassified' ? null : CLEARANCE_BADGES[classification]),
      sort: 'classification',
    },
    {
      title: 'Alerts',
      cell: (one) => quantity(one.alertCount),
      sort: 'alertCount',
      priority: 'low',
    },
    { title: 'Opened', cell: (one) => ago(one.createdAt), sort: 'createdAt', priority: 'low' },
  ],
  actions: [respondToCase, reopenCase],
});
