import { api, DAY } from '@parapet/core';
import { describeOnEachDatabase, listen, ownServer, useServer } from '@parapet/testkit';
import { newPerson, PASSPHRASE as password, secretOf } from '@parapet/testkit/people';
import { expect, it } from 'vitest';

it('creates the administrator from the printed link, once', async () => {
  const server = await ownServer();
  const stranger = server.client.with({ token: undefined });
  const secret = secretOf(server.running.setupLink);
  const setUp = (changes = {}) =>
    stranger.call(api.setup.complete, { body: { secret, username: 'root', password, ...changes } });

  await expect(setUp({ secret: 'guess' })).rejects.toMatchObject({ status: 403 });
  await expect(setUp({ password: 'short' })).rejects.toThrow('at least 12 characters');
  const results = await Promise.allSettled([
    setUp({ organisation: 'Our SOC' }),
    setUp({ organisation: 'Our SOC' }),
  ]);
  expect(results.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
  await expect(setUp({ username: 'second' })).rejects.toMatchObject({ status: 409 });

  await server.restart();
  expect(server.running.setupLink).toBeNull();
  const { sessionToken: token } = await stranger.call(api.session.signIn, {
    body: { username: 'Root', password, deliver: 'token' },
  });
  expect(await stranger.with({ token }).call(api.session.get)).toMatchObject({
    name: 'root',
    operator: true,
    organisation: { name: 'Our SOC' },
  });
});

describeOnEachDatabase('accounts', (database) => {
  const server = useServer({ database });
  const accept = (link) =>
    server.client.call(api.session.acceptInvitation, {
      body: { secret: secretOf(link), password },
    });

  const signedIn = async (name, role, inviter = server.client) =>
    (await newPerson(inviter, { name, role })).client;

  const browserSignIn = (username, headers = {}) =>
    fetch(`${server.url}/api/session`, {
      method: 'POST',
      headers,
      body: JSON.stringify({ username, password }),
    });

  it('gives a browser only a cookie, which no other site can use', async () => {
    await signedIn('browser', 'admin');
    const reply = await browserSignIn('browser');
    expect(await reply.json()).not.toHaveProperty('sessionToken');
    const [cookie, ...attributes] = reply.headers.get('set-cookie').split('; ');
    expect(attributes).toEqual(expect.arrayContaining(['HttpOnly', 'SameSite=Lax']));

    const createToken = (origin) =>
      fetch(`${server.url}/api/tokens`, {
        method: 'POST',
        headers: { cookie, origin },
        body: '{"role":"admin"}',
      });
    expect((await createToken('http://localhost:1')).status).toBe(403);
    expect((await createToken(server.url)).status).toBe(201);
  });

  it('ends the session that a browser held when it signs in again', async () => {
    await signedIn('again', 'viewer');
    const cookieOf = (reply) => ({ cookie: reply.headers.get('set-cookie').split(';')[0] });
    const first = cookieOf(await browserSignIn('again'));
    const second = cookieOf(await browserSignIn('again', first));
    const holds = async (headers) =>
      (await (await fetch(`${server.url}/api/system`, { headers })).json()).signedIn;
    expect([await holds(first), await holds(second), await holds({})]).toEqual([
      false,
      true,
      false,
    ]);
  });

  it('answers a wrong passphrase and an unknown user alike', async () => {
    await signedIn('known', 'viewer');
    const attempt = (username) =>
      server.client.send('POST', '/api/session', {
        body: JSON.stringify({ username, password: 'wrong' }),
      });
    const [known, unknown] = [await attempt('known'), await attempt('nobody')];
    expect(known.status).toBe(401);
    expect(unknown.text).toBe(known.text);
  });

  it('ends a session and its socket at sign-out', async () => {
    const client = await signedIn('leaver', 'viewer');
    const heard = await listen(client);
    expect(heard.status).toBe('connected');
    await client.call(api.session.signOut);
    await expect.poll(() => heard.status).toBe('lost');
    await expect(client.call(api.session.get)).rejects.toMatchObject({ status: 401 });
    expect((await listen(client)).status).toBe('lost');
  });

  it("shows the operator's staff every organisation, and a client's user one", async () => {
    const { organisation, client } = await server.newOrganisation();
    const [staff, theirs] = [
      await signedIn('staff', 'analyst'),
      await signedIn('theirs', 'admin', client),
    ];
    expect((await staff.with({ organisation: organisation.name }).call(api.session.get)).role).toBe(
      'analyst',
    );
    expect(await theirs.all(api.organisations.list)).toEqual([organisation]);
    await expect(
      theirs.with({ organisation: 'Default' }).all(api.alerts.list),
    ).rejects.toMatchObject({ status: 404 });
  });

  it("keeps a token to its organisation, even the operator's", async () => {
    const { organisation } = await server.newOrganisation();
    const { token, id } = await server.client.call(api.tokens.create, { body: { role: 'admin' } });
    const client = server.client.with({ token });
    await expect(
      client.with({ organisation: organisation.id }).all(api.alerts.list),
    ).rejects.toMatchObject({ status: 404 });
    await expect(
      client.call(api.users.invite, { body: { name: 'x', role: 'admin' } }),
    ).rejects.toMatchObject({ status: 403 });
    expect(JSON.stringify(await client.all(api.tokens.list))).not.toContain(token);
    await client.call(api.tokens.revoke, { params: { id } });
    await expect(client.call(api.session.get)).rejects.toMatchObject({ status: 401 });
  });

  it('refuses a name that is taken, in any case', async () => {
    await signedIn('Taken', 'viewer');
    const again = server.client.call(api.users.invite, { body: { name: 'TAKEN', role: 'viewer' } });
    await expect(again).rejects.toMatchObject({
      status: 409,
      errors: { name: [expect.any(String)] },
    });
  });

  it('lets invitations work once, and invitations, tokens and idle sessions expire', async () => {
    const invite = (name) =>
      server.client.call(api.users.invite, { body: { name, role: 'viewer' } });
    const [used, late] = [await invite('prompt'), await invite('late')];
    await accept(used.invitationLink);
    await expect(accept(used.invitationLink)).rejects.toMatchObject({ status: 403 });
    const idle = await signedIn('idle', 'viewer');
    const { token } = await server.client.call(api.tokens.create, {
      body: { role: 'viewer', expiresInDays: 1 },
    });

    server.clock.advance(8 * DAY);
    await expect(accept(late.invitationLink)).rejects.toMatchObject({ status: 403 });
    await expect(idle.call(api.session.get)).rejects.toMatchObject({ status: 401 });
    await expect(idle.with({ token }).call(api.session.get)).rejects.toMatchObject({ status: 401 });
  });
});
