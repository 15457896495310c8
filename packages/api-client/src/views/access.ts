import {
  api,
  RISK_SIGNALS,
  SECURITY_EVENTS_QUERY,
  type LoginAttempt,
  type Risk,
  type SignInMethod,
  type UserSession,
} from '@parapet/core';
import { acknowledgeAlert, alertStatusBadge, VERDICT_ACTIONS } from './alerts';
import {
  ago,
  badge,
  observable,
  quantity,
  severityBadge,
  text,
  time,
  type Badge,
  type Cell,
} from './cell';
import { defineView, type Column, type RowAction } from './view';

const RAISED_RISK = 50;
const HIGH_RISK = 70;

export const SIGN_IN_METHOD_LABELS: Record<SignInMethod, string> = {
  password: 'Passphrase',
  passkey: 'Passkey',
  qr: 'QR code',
  sso: 'Single sign-on',
  invitation: 'One-time link',
};

/** The licence of the data asks for this wherever countries are shown. */
export const COUNTRY_CREDIT = 'Countries from IP2Location LITE data (lite.ip2location.com)';

export function countryName(location: { country: string } | null): string | undefined {
  return location
    ? new Intl.DisplayNames('en', { type: 'region' }).of(location.country)
    : undefined;
}

export function riskCell({ riskScore }: Risk): Cell {
  if (riskScore < RAISED_RISK) return quantity(riskScore);
  const cell = { kind: 'quantity', value: riskScore } as const;
  return riskScore < HIGH_RISK
    ? { ...cell, text: `${riskScore} raised`, tone: 'medium' }
    : { ...cell, text: `${riskScore} high`, tone: 'high' };
}

export function riskSignalLabels({ riskSignals }: Risk): string[] {
  return riskSignals.map((name) => RISK_SIGNALS[name].label);
}

export const terminateSession: RowAction<UserSession> = {
  label: 'Terminate',
  key: 'd',
  endpoint: api.sessions.terminate,
  confirm: ({ current, username, device }) =>
    current
      ? 'End the session that you are using? You will be signed out.'
      : `End the session of ${username} (${device})? It is signed out at once.`,
  async run(client, { id, username }) {
    await client.call(api.sessions.terminate, { params: { id } });
    return `Ended a session of ${username}`;
  },
};

const WHERE_AND_HOW: Column<Pick<LoginAttempt, 'ipAddress' | 'location' | 'method'>>[] = [
  { title: 'Address', cell: ({ ipAddress }) => observable(ipAddress), sort: 'ipAddress' },
  {
    title: 'Country',
    cell: ({ location }) => text(location?.country),
    sort: 'country',
    priority: 'low',
  },
  {
    title: 'Method',
    cell: ({ method }) => text(SIGN_IN_METHOD_LABELS[method]),
    sort: 'method',
    priority: 'low',
  },
];

export const sessionsView = defineView({
  title: 'Active Sessions',
  endpoint: api.sessions.list,
  id: (session) => session.id,
  empty: {
    title: 'No open sessions',
    hint: 'Each sign-in is listed here until it ends or expires.',
  },
  columns: [
    { title: 'User', cell: ({ username }) => text(username), sort: 'username', priority: 'main' },
    {
      title: 'Status',
      cell: ({ current, isActive }) => {
        if (current) return badge({ label: 'This session', tone: 'info' });
        return badge(
          isActive ? { label: 'Active', tone: 'good' } : { label: 'Idle', tone: 'neutral' },
        );
      },
    },
    { title: 'Device', cell: ({ device }) => text(device), sort: 'device' },
    ...WHERE_AND_HOW,
    { title: 'Risk', cell: riskCell, sort: 'riskScore' },
    { title: 'Signed in', cell: ({ loginTime }) => ago(loginTime), sort: 'loginTime' },
  ],
  actions: [terminateSession],
});

export function attemptBadge({ success }: LoginAttempt): Badge {
  return success ? { label: 'SUCCESS', tone: 'good' } : { label: 'FAILED', tone: 'high' };
}

export const loginAttemptsView = defineView({
  title: 'Login Attempts',
  endpoint: api.loginAttempts.list,
  id: (attempt) => attempt.id,
  empty: {
    title: 'No login attempts',
    hint: 'Every attempt to sign in is listed here, whether or not it worked.',
  },
  columns: [
    { title: 'Time', cell: ({ timestamp }) => time(timestamp), sort: 'timestamp' },
    {
      title: 'Result',
      cell: (attempt) => badge(attemptBadge(attempt)),
      sort: 'success',
    },
    { title: 'User', cell: ({ username }) => text(username), sort: 'username', priority: 'main' },
    { title: 'Reason', cell: ({ reason }) => text(reason), sort: 'reason' },
    ...WHERE_AND_HOW,
  ],
});

/** The alerts about Parapet's own sign-ins and privileges. */
export const securityEventsView = defineView({
  title: 'Security Events',
  endpoint: api.alerts.list,
  only: SECURITY_EVENTS_QUERY,
  id: (alert) => alert.id,
  empty: {
    title: 'No security events',
    hint: 'Repeated failed sign-ins, a new country or a change of privileges opens one.',
  },
  columns: [
    { title: 'Severity', cell: ({ severity }) => badge(severityBadge(severity)), sort: 'severity' },
    { title: 'Event', cell: ({ title }) => text(title), sort: 'title', priority: 'main' },
    { title: 'Address', cell: ({ source }) => observable(source), sort: 'source', priority: 'low' },
    { title: 'Status', cell: (alert) => badge(alertStatusBadge(alert)), sort: 'status' },
    { title: 'Detected', cell: ({ detectedAt }) => ago(detectedAt), sort: 'detectedAt' },
  ],
  actions: [
    { ...acknowledgeAlert, label: 'Investigate', short: 'Investigate' },
    ...VERDICT_ACTIONS,
  ],
});
