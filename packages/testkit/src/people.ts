import { ApiError, type ApiClient } from '@parapet/api-client';
import { api, type Endpoint, type NewUser, type ResponseOf, type SentBody } from '@parapet/core';
import { TOTP } from 'otpauth';
import { SoftwarePasskey } from './authenticator';

export const PASSPHRASE = 'correct horse battery';

export const secretOf = (link: string): string => new URL(link).hash.slice(1);

export interface Person {
  id: string;
  name: string;
  /** Signed in with the passphrase. */
  client: ApiClient;
}

let serial = 0;

export async function signIn(
  server: ApiClient,
  username: string,
  code?: string,
): Promise<ApiClient> {
  const body = { username, password: PASSPHRASE, code, deliver: 'token' as const };
  return server.with({
    token: (await server.call(api.session.signIn, { body })).sessionToken,
    organisation: undefined,
  });
}

/** Invites a user to the inviter's organisation, who accepts and signs in. */
export async function newPerson(inviter: ApiClient, user: Partial<NewUser> = {}): Promise<Person> {
  const body = { name: `user-${++serial}`, role: 'analyst' as const, ...user };
  const { id, name, invitationLink } = await inviter.call(api.users.invite, { body });
  await inviter.call(api.session.acceptInvitation, {
    body: { secret: secretOf(invitationLink), password: PASSPHRASE },
  });
  return { id, name, client: await signIn(inviter, name) };
}

export async function enrolPasskey(
  client: ApiClient,
): Promise<{ passkey: SoftwarePasskey; recoveryCodes: string[] }> {
  const passkey = new SoftwarePasskey();
  const created = passkey.create(await client.call(api.credentials.beginPasskey), {
    origin: client.server,
  });
  return {
    passkey,
    ...(await client.call(api.credentials.addPasskey, { body: { passkey: created } })),
  };
}

export async function enrolTotp(
  client: ApiClient,
  now: Date,
): Promise<{ secret: string; codeAt: (time: Date) => string; recoveryCodes: string[] }> {
  const { secret, ticket } = await client.call(api.credentials.beginTotp);
  const codeAt = (time: Date): string =>
    new TOTP({ secret }).generate({ timestamp: time.getTime() });
  return {
    secret,
    codeAt,
    ...(await client.call(api.credentials.addTotp, { body: { ticket, code: codeAt(now) } })),
  };
}

/** A public call with headers of its own, such as those that a proxy on loopback would add. */
export async function callWith<E extends Endpoint>(
  server: string,
  headers: Record<string, string>,
  endpoint: E,
  body: SentBody<E>,
): Promise<ResponseOf<E>> {
  const reply = await fetch(server + endpoint.path, {
    method: endpoint.method,
    headers,
    body: JSON.stringify(body),
  });
  const text = await reply.text();
  if (!reply.ok)
    throw new ApiError({ status: reply.status, text, header: (name) => reply.headers.get(name) });
  return JSON.parse(text) as ResponseOf<E>;
}
