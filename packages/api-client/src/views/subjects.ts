import type { HuntRow, SecurityEvent } from '@parapet/core';
import { subjectQueries, type Subject, type SubjectKind } from '../profiles';
import { ago, badge, observable, quantity, text, time, type Badge } from './cell';
import { eventsView, huntView } from './events';
import type { View } from './view';

const OUTCOMES = new Map<string, Badge>([
  ['success', { label: 'SUCCESS', tone: 'good' }],
  ['failure', { label: 'FAILED', tone: 'medium' }],
]);

const valueOf = (event: SecurityEvent, field: string): string => String(event[field] ?? '');

/** The attempts to sign in to a host, or as a user, that any log tells of. */
export function signInsView(subject: Subject): View<SecurityEvent> {
  const other =
    subject.kind === 'host'
      ? { title: 'User', field: 'user.name' }
      : { title: 'Host', field: 'host.name' };
  return {
    ...eventsView,
    title: 'Sign-ins',
    only: subjectQueries(subject).signIns,
    empty: {
      title: 'No log tells of a sign-in',
      hint: 'They come from sshd, the Windows security log and the logs of identity providers.',
      command: 'parapet import auth.log',
    },
    columns: [
      { title: 'Time', cell: (event) => time(event['@timestamp']), sort: '@timestamp' },
      {
        title: 'Outcome',
        cell: (event) => badge(OUTCOMES.get(valueOf(event, 'event.outcome'))),
        sort: 'event.outcome',
      },
      {
        title: other.title,
        cell: (event) => observable(valueOf(event, other.field)),
        sort: other.field,
      },
      {
        title: 'From',
        cell: (event) => observable(valueOf(event, 'source.ip')),
        sort: 'source.ip',
      },
      { title: 'Log', cell: (event) => text(event['event.dataset']), priority: 'low' },
      { title: 'Message', cell: (event) => text(event.message), priority: 'main' },
    ],
  };
}

/** The hosts, or the users, that stored events name. */
export function subjectsView(kind: SubjectKind): View<HuntRow> {
  const field = `${kind}.name`;
  const only = `${field}:* | stats count, max(@timestamp) as last by ${field}`;
  const noun = kind === 'host' ? 'Host' : 'User';
  return {
    ...huntView(only),
    title: `${noun}s`,
    only,
    columns: [
      { title: noun, cell: (row) => text(String(row[field])), sort: field, priority: 'main' },
      { title: 'Events', cell: ({ count }) => quantity(Number(count)), sort: 'count' },
      { title: 'Last seen', cell: ({ last }) => ago(String(last)), sort: 'last' },
    ],
    id: (row) => String(row[field]),
    empty: { ...eventsView.empty, title: `No event names a ${kind}` },
  };
}
