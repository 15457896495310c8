import { ACCESS_DETECTORS, api, MINUTE } from '@parapet/core';
import { describeOnEachDatabase, useServer } from '@parapet/testkit';
import { startIdentityProvider } from '@parapet/testkit/identity-provider';
import { enrolTotp, newPerson, secretOf, signIn } from '@parapet/testkit/people';
import { Visitor } from '@parapet/testkit/visitor';
import { afterAll, afterEach, beforeAll, describe, expect, it, onTestFinished } from 'vitest';

function useProvider(server) {
  const kit = {
    provider: null,
    enter: async (subject, claims?, purpose?) => {
      if (claims) kit.provider.people.set(subject, claims);
      const visitor = new Visitor(server.url);
      const outcome = await visitor.finish(await visitor.answerFor(subject, purpose));
      return { ...outcome, client: visitor.client };
    },
    lastAttempt: async () => (await server.client.call(api.loginAttempts.list))[0],
    userCalled: async (name) =>
      (await server.client.all(api.users.list)).find((user) => user.name === name),
  };
  beforeAll(async () => {
    kit.provider = await startIdentityProvider(server.url);
    await kit.provider.connect(server.client);
  });
  afterEach(() => kit.provider.overrides.clear());
  afterAll(() => kit.provider.stop());
  return kit;
}

const whoIs = ({ client }) => client.call(api.session.get);
const ended = { status: 401 };

describeOnEachDatabase("the provider's users", (database) => {
  const server = useServer({ database });
  const kit = useProvider(server);
  const { enter, lastAttempt, userCalled } = kit;
  const privilegeEvents = (client, name) =>
    client.all(api.alerts.list, {
      query: { q: `detector:${ACCESS_DETECTORS.privileges} target:${name}` },
    });

  it('are created at their first sign-in, with the highest role of their groups', async () => {
    const claims = { groups: ['viewers', 'analysts', 'cooks'], amr: ['pwd', 'otp'] };
    const grace = await enter('grace', claims, { next: '/threats' });
    expect(grace).toMatchObject({ outcome: 'signed-in', next: '/threats' });
    expect(await whoIs(grace)).toMatchObject({
      name: 'grace',
      role: 'analyst',
      clearance: 'confidential',
      session: { method: 'sso' },
    });
    expect(await grace.client.all(api.sessions.list)).toMatchObject([{ secondFactor: true }]);
    expect(await lastAttempt()).toMatchObject({ username: 'grace', method: 'sso', success: true });
    await expect(enrolTotp(grace.client, server.clock.now())).rejects.toThrow('identity provider');
  });

  it('are told when the page to end on is not plain text', async () => {
    await expect(
      server.client.call(api.singleSignOn.start, { body: { next: '/\0' } }),
    ).rejects.toMatchObject({ status: 400 });
  });

  it('are known by their subject, whatever they are called later', async () => {
    const first = await whoIs(await enter('s-1', { groups: 'viewers', preferred_username: 'kay' }));
    const later = await whoIs(await enter('s-1', { groups: 'viewers', preferred_username: 'lee' }));
    expect(later.id).toBe(first.id);
    await expect(enter('s-2', { groups: 'admins', preferred_username: 'kay' })).rejects.toThrow(
      'already called kay',
    );
  });

  it('follow their groups in every open session, and a change opens a security event', async () => {
    const earlier = await enter('mo', { groups: ['admins'] });
    await enter('mo');
    expect(await privilegeEvents(server.client, 'mo')).toEqual([]);
    await enter('mo', { groups: ['viewers'] });
    expect(await whoIs(earlier)).toMatchObject({ role: 'viewer', clearance: 'unclassified' });
    expect(await privilegeEvents(server.client, 'mo')).toMatchObject([
      { description: expect.stringContaining('role from admin to viewer') },
    ]);
  });

  it('are refused without a mapped group, and lose their sessions', async () => {
    await expect(enter('outsider', {})).rejects.toThrow('no groups for you in the claim "groups"');
    expect(await userCalled('outsider')).toBeUndefined();

    const leaver = await enter('leaver', { groups: ['admins'] });
    await expect(enter('leaver', { groups: ['cooks'] })).rejects.toThrow('None of your groups');
    await expect(whoIs(leaver)).rejects.toMatchObject(ended);
    expect(await lastAttempt()).toMatchObject({ username: 'leaver', success: false });
  });

  it('never take over a local account of the same name', async () => {
    const local = await newPerson(server.client);
    const claims = { groups: ['admins'], preferred_username: local.name.toUpperCase() };
    await expect(enter('namesake', claims)).rejects.toThrow('never merged');
    expect(await lastAttempt()).toMatchObject({ userId: null, success: false });
    expect(await userCalled(local.name)).toMatchObject({ singleSignOn: false });
    await signIn(server.client, local.name);
  });

  it('need a name that is one line of text', async () => {
    const claims = { groups: ['admins'], preferred_username: 'two\nlines' };
    await expect(enter('nameless', claims)).rejects.toThrow('no usable name');
  });

  it('stay out while they are disabled', async () => {
    const params = { id: (await whoIs(await enter('nia', { groups: ['viewers'] }))).id };
    await server.client.call(api.users.update, { params, body: { disabled: true } });
    await expect(enter('nia')).rejects.toThrow('This account is disabled');
    await server.client.call(api.users.update, { params, body: { disabled: false } });
    expect(await whoIs(await enter('nia'))).toMatchObject({ name: 'nia' });
  });

  it('move to the organisation to which their group is now mapped', async () => {
    const before = await enter('omar', { groups: ['viewers'] });
    const { organisation, client } = await server.newOrganisation();
    await kit.provider.connect(server.client.with({ organisation: organisation.id }));
    onTestFinished(() => kit.provider.connect(server.client));

    const after = await whoIs(await enter('omar'));
    expect(after.organisations).toMatchObject([{ id: organisation.id }]);
    await expect(whoIs(before)).rejects.toMatchObject(ended);
    expect(await privilegeEvents(client, 'omar')).toHaveLength(1);
  });
});

describe("the provider's answer", () => {
  const server = useServer();
  const kit = useProvider(server);
  const { enter, lastAttempt } = kit;
  const gone = { status: 403, code: 'challenge_ended' };
  beforeAll(() => void kit.provider.people.set('pat', { groups: ['analysts'] }));

  async function returning() {
    const visitor = new Visitor(server.url);
    return { visitor, answer: await visitor.answerFor('pat') };
  }

  it('works once', async () => {
    const { visitor, answer } = await returning();
    const tries = await Promise.allSettled([visitor.finish(answer), visitor.finish(answer)]);
    expect(tries.map(({ status }) => status).toSorted()).toEqual(['fulfilled', 'rejected']);
    await expect(visitor.finish(answer)).rejects.toMatchObject(gone);
  });

  it('is refused with the wrong state, or after ten minutes', async () => {
    const { visitor, answer } = await returning();
    const altered = new URLSearchParams(answer);
    altered.set('state', 'another');
    await expect(visitor.finish(altered)).rejects.toMatchObject(gone);
    server.clock.advance(10 * MINUTE);
    await expect(visitor.finish(answer)).rejects.toMatchObject(gone);
  });

  it('is refused in another browser', async () => {
    const [mine, theirs] = [await returning(), await returning()];
    await expect(mine.visitor.finish(theirs.answer)).rejects.toThrow('another browser');
    expect(mine.visitor.cookies.has('parapet_session')).toBe(false);
  });

  it("is refused with another sign-in's code", async () => {
    const [mine, theirs] = [await returning(), await returning()];
    mine.answer.set('code', theirs.answer.get('code'));
    await expect(mine.visitor.finish(mine.answer)).rejects.toMatchObject({
      code: 'provider_refused',
    });
  });

  it('is refused with another nonce', async () => {
    const visitor = new Visitor(server.url);
    const url = new URL(await visitor.start());
    url.searchParams.set('nonce', 'another');
    await expect(visitor.finish(await visitor.follow(url.href, 'pat'))).rejects.toThrow('nonce');
  });

  it('is refused when the published keys did not sign the ID token', async () => {
    const other = await startIdentityProvider(server.url);
    onTestFinished(() => other.stop());
    kit.provider.overrides.set('/jwks', await (await fetch(`${other.issuer}/jwks`)).json());
    await expect(enter('pat')).rejects.toThrow('signature verification failed');
  });

  it("is refused when the user's details are about someone else", async () => {
    kit.provider.overrides.set('/me', { sub: 'another', groups: ['admins'] });
    await expect(enter('pat')).rejects.toThrow("did not send the user's details");
  });

  it('is accepted from the first of two tabs, and across a restart', async () => {
    const { visitor, answer } = await returning();
    await visitor.start();
    await server.restart();
    expect(await visitor.finish(answer)).toMatchObject({ outcome: 'signed-in' });
  });

  it('is put in plain words when the user cancels', async () => {
    const reason = 'The sign-in was cancelled or denied at the identity provider';
    await expect(enter('nobody')).rejects.toThrow(reason);
    expect(await lastAttempt()).toMatchObject({ method: 'sso', success: false, reason });
  });

  describe('to a QR sign-in', () => {
    async function waitingFor(polipusUserId) {
      const { qrToken, qrCodeData, shortCode } = await server.client.call(api.polipus.generateQr, {
        body: { polipusUserId },
      });
      return {
        approval: { secret: secretOf(qrCodeData), shortCode },
        poll: () => server.client.call(api.polipus.verifyBiometric, { body: { qrToken } }),
      };
    }

    it('lets the waiting client in, and not the approving browser', async () => {
      const { approval, poll } = await waitingFor('Pat');
      const phone = await enter('pat', undefined, { approval });
      expect(phone.outcome).toBe('approved');
      await expect(whoIs(phone)).rejects.toMatchObject(ended);
      const client = server.client.with({ token: (await poll()).sessionToken });
      expect(await whoIs({ client })).toMatchObject({ name: 'pat', session: { method: 'qr' } });
    });

    it('needs the short code, and the user who was asked for', async () => {
      const { approval, poll } = await waitingFor('someone-else');
      await expect(
        enter('pat', undefined, { approval: { ...approval, shortCode: 'wrong' } }),
      ).rejects.toThrow('not the code on the waiting screen');
      await expect(enter('pat', undefined, { approval })).rejects.toThrow('and you are pat');
      expect(await poll()).toMatchObject({ success: false });
    });
  });

  it('is not awaited from one address without limit', async () => {
    server.clock.advance(10 * MINUTE);
    const visitor = new Visitor(server.url);
    for (let trip = 0; trip < 60; trip++) await visitor.start();
    await expect(visitor.start()).rejects.toMatchObject({ status: 429 });
    server.clock.advance(10 * MINUTE);
    await visitor.start();
  });
});
