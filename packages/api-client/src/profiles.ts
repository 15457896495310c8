import { addressValue, api, fieldIs, type HuntRow } from '@parapet/core';
import type { ApiClient } from './client';

export type SubjectKind = 'host' | 'user';

/** A host or a user, as logs name them. */
export interface Subject {
  kind: SubjectKind;
  name: string;
}

export interface Breakdown {
  title: string;
  field: string;
  /** The events that it counts. */
  q: string;
  values: { value: string; count: number }[];
}

export interface ProfileFigures extends Subject {
  events: number;
  firstSeen: string | null;
  lastSeen: string | null;
  signIns: number;
  failedSignIns: number;
  unclosedAlerts: number;
}

export interface Profile extends ProfileFigures {
  breakdowns: Breakdown[];
}

const VALUES_SHOWN = 8;

export const subjectPath = ({ kind, name }: Subject): string =>
  `/${kind}s/${encodeURIComponent(name)}`;

/** Traffic knows a host only by its address, and so do the models that read it. */
const isAddress = ({ kind, name }: Subject): boolean =>
  kind === 'host' && addressValue(name) !== undefined;

export function subjectQueries(
  subject: Subject,
): Record<'events' | 'alerts' | 'signIns' | 'succeeded' | 'failed', string> {
  const { kind, name } = subject;
  const named = (field: string, ...byAddress: string[]): string =>
    isAddress(subject)
      ? `(${[field, ...byAddress].map((one) => fieldIs(one, name)).join(' or ')})`
      : fieldIs(field, name);
  const signIns = `${named(`${kind}.name`, 'destination.ip')} and event.category:authentication and event.action:login`;
  return {
    events: named(`${kind}.name`, 'source.ip', 'destination.ip'),
    alerts: named(`${kind}s`, 'source', 'target'),
    signIns,
    succeeded: `${signIns} and event.outcome:success`,
    failed: `${signIns} and event.outcome:failure`,
  };
}

function breakdownsOf(subject: Subject): Omit<Breakdown, 'values'>[] {
  const { events, succeeded, failed } = subjectQueries(subject);
  const sent = isAddress(subject) ? fieldIs('source.ip', subject.name) : events;
  const received = fieldIs('destination.ip', subject.name);
  return [
    subject.kind === 'host'
      ? { title: 'Users', field: 'user.name', q: events }
      : { title: 'Hosts', field: 'host.name', q: events },
    { title: 'Logs', field: 'event.dataset', q: events },
    { title: 'Signed in from', field: 'source.ip', q: succeeded },
    { title: 'Failed to sign in from', field: 'source.ip', q: failed },
    { title: 'Programs', field: 'process.name', q: events },
    { title: 'Connections to', field: 'destination.ip', q: sent },
    ...(isAddress(subject) ? [{ title: 'Connections from', field: 'source.ip', q: received }] : []),
    { title: 'Names looked up', field: 'dns.question.name', q: sent },
  ];
}

type Asking<Answer> = (
  client: ApiClient,
  subject: Subject,
  signal?: AbortSignal,
) => Promise<Answer>;

const hunt = (client: ApiClient, q: string, signal?: AbortSignal): Promise<HuntRow[]> =>
  client.call(api.events.list, { query: { q }, signal });

export const profileFiguresOf: Asking<ProfileFigures> = async (client, subject, signal) => {
  const queries = subjectQueries(subject);
  const [[span], outcomes, alerts] = await Promise.all([
    hunt(
      client,
      `${queries.events} | stats count, min(@timestamp) as first, max(@timestamp) as last`,
      signal,
    ),
    hunt(client, `${queries.signIns} | stats count by event.outcome`, signal),
    client.page(api.alerts.list, { query: { q: queries.alerts, limit: 1 }, signal }),
  ]);
  const signIns = (outcome: string): number =>
    Number(outcomes.find((row) => row['event.outcome'] === outcome)?.count ?? 0);
  const time = (value: unknown): string | null => (typeof value === 'string' ? value : null);
  return {
    ...subject,
    events: Number(span?.count ?? 0),
    firstSeen: time(span?.first),
    lastSeen: time(span?.last),
    signIns: signIns('success'),
    failedSignIns: signIns('failure'),
    unclosedAlerts: alerts.total,
  };
};

/** Those that have any value. */
export const profileBreakdownsOf: Asking<Breakdown[]> = async (client, subject, signal) => {
  const breakdowns = await Promise.all(
    breakdownsOf(subject).map(async (breakdown) => {
      const { q, field } = breakdown;
      const top = await hunt(client, `${q} | top ${VALUES_SHOWN} ${field}`, signal);
      return {
        ...breakdown,
        values: top.map((row) => ({ value: String(row[field]), count: Number(row.count) })),
      };
    }),
  );
  return breakdowns.filter(({ values }) => values.length > 0);
};

/** What the stored events and alerts say of a host or a user. */
export const profileOf: Asking<Profile> = async (...asked) => {
  const [figures, breakdowns] = await Promise.all([
    profileFiguresOf(...asked),
    profileBreakdownsOf(...asked),
  ]);
  return { ...figures, breakdowns };
};
