import {
  code,
  observable,
  quantity,
  SIGN_IN_METHOD_LABELS,
  text,
  time,
  type Column,
} from '@parapet/api-client';
import type { AuditRecord, LoginAttempt, UserSession } from '@parapet/core';
import { describeRisk } from '../sign-in/steps';
import type { Details } from '../text/details';

function originFields(origin: UserSession | LoginAttempt): Details['fields'] {
  return {
    Method: text(SIGN_IN_METHOD_LABELS[origin.method]),
    Address: observable(origin.ipAddress),
    Country: text(origin.location?.country),
    Device: text(origin.device),
    'User agent': text(origin.userAgent),
  };
}

export function sessionDetails(session: UserSession): Details {
  return {
    title: session.username,
    fields: {
      Risk: text(describeRisk(session)),
      'Second factor': text(session.secondFactor ? 'Yes' : 'No'),
      ...originFields(session),
      'Signed in': time(session.loginTime),
      'Last active': time(session.lastActivity),
      Expires: time(session.expiresAt),
    },
  };
}

export function attemptDetails(attempt: LoginAttempt): Details {
  return {
    title: attempt.username,
    summary: attempt.success ? 'Signed in' : `Failed: ${attempt.reason}`,
    fields: { Time: time(attempt.timestamp), ...originFields(attempt) },
  };
}

function deed({ action, target, reportedByClient }: AuditRecord): string {
  return `${reportedByClient ? 'Client says: ' : ''}${action} ${target ?? ''}`.trim();
}

/** With a column each, 80 characters would leave out the action and who vouches for it. */
export const NARROW_AUDIT_COLUMNS: readonly Column<AuditRecord>[] = [
  { title: 'Time', cell: ({ at }) => time(at) },
  { title: 'Actor', cell: ({ actor }) => text(actor) },
  { title: 'Action', cell: (record) => text(deed(record)), priority: 'main' },
  { title: 'No.', cell: ({ sequence }) => quantity(sequence), priority: 'low' },
  { title: 'Address', cell: ({ ipAddress }) => observable(ipAddress), priority: 'low' },
];

export function auditDetails(record: AuditRecord): Details {
  const rows = Object.entries(record.details).map(([name, value]) => [
    code(name),
    text(typeof value === 'string' ? value : JSON.stringify(value)),
  ]);
  return {
    title: record.action,
    summary: record.reportedByClient
      ? 'Reported by the client; the server did not see it.'
      : undefined,
    fields: {
      Number: quantity(record.sequence),
      Time: time(record.at),
      Actor: text(record.actor),
      Target: text(record.target),
      Address: observable(record.ipAddress),
      Hash: code(record.hash),
    },
    sections: [{ title: 'Details', rows }],
  };
}
