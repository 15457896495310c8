import { ApiError, riskSignalLabels, type ApiClient } from '@parapet/api-client';
import { api, type Identity, type PolipusFailure, type Risk, type SignedIn } from '@parapet/core';

export const NO_ADMINISTRATOR =
  'There is no administrator yet. Open the link that `parapet serve` printed.';

/** An ended sign-in, or the organisation chosen with it, must not get in the way of the next. */
export const asStranger = (client: ApiClient): ApiClient =>
  client.with({ token: undefined, organisation: undefined });

export async function needsSetup(client: ApiClient): Promise<boolean> {
  const { setupNeeded, demo } = await client.call(api.system.info, { anonymous: true });
  return setupNeeded && !demo;
}

export function sendPassphrase(
  client: ApiClient,
  given: { username: string; password: string; code?: string },
): Promise<SignedIn> {
  return client.call(api.session.signIn, { body: { ...given, deliver: 'token' }, anonymous: true });
}

export const wasRefusedFor = (code: string, error: unknown): error is ApiError =>
  error instanceof ApiError && error.code === code;

export function whyItEnded({ cause, message }: PolipusFailure): string {
  return wasRefusedFor('challenge_ended', cause) ? 'The QR code has expired' : message;
}

export function tokenOf({ sessionToken }: SignedIn): string {
  if (!sessionToken) throw new Error('The server gave no token');
  return sessionToken;
}

/** The server has recorded the sign-in itself, so a report that fails takes nothing from it. */
export async function reportSignIn(client: ApiClient, { name, session }: Identity): Promise<void> {
  const body = {
    polipusUserId: name,
    activityType: 'login',
    actionDetails: { method: session?.method, client: 'terminal' },
    location: null,
    deviceInfo: {
      platform: process.platform,
      language: new Intl.DateTimeFormat().resolvedOptions().locale,
    },
  };
  await asStranger(client)
    .with({ token: client.options.token })
    .call(api.polipus.trackActivity, { body })
    .catch(() => {});
}

export function describeRisk(risk: Risk): string {
  return `${risk.riskScore} of 100 (${riskSignalLabels(risk).join(', ') || 'no signals'})`;
}
