import { PolipusSignIn } from '@parapet/api-client';
import { api, CHALLENGE_LIFETIME } from '@parapet/core';
import { describeOnEachDatabase, useServer } from '@parapet/testkit';
import { SoftwarePasskey } from '@parapet/testkit/authenticator';
import {
  callWith,
  enrolPasskey,
  enrolTotp,
  newPerson,
  PASSPHRASE,
  secretOf,
} from '@parapet/testkit/people';
import { expect, it, onTestFinished } from 'vitest';

describeOnEachDatabase('signing in by QR code', (database) => {
  const server = useServer({ database });
  const call = (name, body) =>
    server.client.with({ token: undefined }).call(api.polipus[name], { body });
  const here = () => ({ origin: server.url });

  async function challengeFor(polipusUserId) {
    const challenge = await call('generateQr', { polipusUserId });
    const { qrToken, shortCode } = challenge;
    const secret = secretOf(challenge.qrCodeData);
    return {
      ...challenge,
      secret,
      poll: (fingerprintData?) => call('verifyBiometric', { qrToken, fingerprintData }),
      open: () => call('open', { secret }),
      approve: (proof) => call('approve', { secret, shortCode, ...proof }),
    };
  }

  async function withPasskey(role = 'admin') {
    const person = await newPerson(server.client, { role });
    return { ...person, ...(await enrolPasskey(person.client)) };
  }

  it('signs the waiting client in once a passkey approves, and only once', async () => {
    const { name, passkey } = await withPasskey();
    const challenge = await challengeFor(name);
    expect(await challenge.poll()).toMatchObject({ success: false, state: 'scanning' });

    const request = await challenge.open();
    expect(request).toMatchObject({
      polipusUserId: name,
      ipAddress: '127.0.0.1',
      device: expect.stringMatching(/^Parapet terminal on /),
    });
    expect(request).not.toHaveProperty('shortCode');
    expect(await challenge.poll()).toMatchObject({ success: false, state: 'biometric' });

    await challenge.approve({ passkey: passkey.assert(request.passkeyOptions, here()) });
    const results = await Promise.allSettled([challenge.poll(), challenge.poll()]);
    const sessions = results
      .filter(({ status }) => status === 'fulfilled')
      .map(({ value }) => value);
    expect(sessions).toMatchObject([{ success: true, riskScore: 0 }]);
    expect(
      await server.client.with({ token: sessions[0].sessionToken }).call(api.session.get),
    ).toMatchObject({
      name,
      session: { method: 'qr' },
    });
    await expect(challenge.open()).rejects.toMatchObject({ code: 'challenge_ended' });
  });

  it('keeps the token that collects the session out of the code', async () => {
    const challenge = await challengeFor('anyone');
    expect(challenge.qrCodeData).not.toContain(challenge.qrToken);
    await expect(call('verifyBiometric', { qrToken: challenge.secret })).rejects.toMatchObject({
      status: 401,
    });
  });

  it('answers the same for a user who does not exist', async () => {
    const shapeOf = async (name) => {
      const challenge = await challengeFor(name);
      const answers = [challenge, await challenge.poll(), await challenge.open()];
      const refusal = await challenge
        .approve({ password: 'not the passphrase' })
        .catch(({ problem }) => problem);
      const lengths = (_key, value) => (typeof value === 'string' ? value.length : value);
      return [JSON.stringify(answers, lengths), refusal];
    };
    const { name } = await withPasskey();
    expect(await shapeOf('x'.repeat(name.length))).toEqual(await shapeOf(name));
  });

  it('needs the code on the waiting screen, and ends after three wrong ones', async () => {
    const challenge = await challengeFor((await newPerson(server.client)).name);
    const guess = () => challenge.approve({ password: PASSPHRASE, shortCode: 'wrong' });
    await expect(guess()).rejects.toMatchObject({ errors: { shortCode: [expect.any(String)] } });
    await expect(guess()).rejects.toMatchObject({ status: 400 });
    await expect(guess()).rejects.toMatchObject({ code: 'challenge_denied' });
    await expect(challenge.approve({ password: PASSPHRASE })).rejects.toMatchObject({
      status: 401,
    });
    await expect(challenge.poll()).rejects.toMatchObject({ code: 'challenge_denied' });
  });

  it('never takes a passphrase with fewer factors than the user enrolled', async () => {
    const [keyed, timed] = [await withPasskey(), await newPerson(server.client)];
    const { recoveryCodes } = await enrolTotp(timed.client, server.clock.now());
    for (const [name, code] of [
      [keyed.name, keyed.recoveryCodes[0]],
      [timed.name, recoveryCodes[0]],
    ]) {
      const challenge = await challengeFor(name);
      await expect(challenge.approve({ password: PASSPHRASE })).rejects.toMatchObject({
        code: 'second_factor_needed',
      });
      expect((await challenge.poll()).success).toBe(false);
      await challenge.approve({ password: PASSPHRASE, code });
      expect((await challenge.poll()).success).toBe(true);
    }
  });

  it('lets a session approved from another device make no token and change no credential', async () => {
    const challenge = await challengeFor((await newPerson(server.client, { role: 'admin' })).name);
    await challenge.approve({ password: PASSPHRASE });
    const client = server.client.with({ token: (await challenge.poll()).sessionToken });
    const refused = { status: 403, code: 'sign_in_again' };
    await expect(
      client.call(api.tokens.create, { body: { role: 'viewer' } }),
    ).rejects.toMatchObject(refused);
    await expect(
      client.call(api.users.invite, { body: { name: 'x', role: 'admin' } }),
    ).rejects.toMatchObject(refused);
    await expect(client.call(api.credentials.beginPasskey)).rejects.toMatchObject(refused);
    expect(await client.all(api.tokens.list)).toEqual([]);
  });

  it("takes a passkey's assertion on the same device, and gives a browser only a cookie", async () => {
    const { name, passkey } = await withPasskey();
    const { qrToken, passkeyOptions } = await challengeFor(name);
    const fingerprintData = passkey.assert(passkeyOptions, here());
    const answer = await callWith(server.url, here(), api.polipus.verifyBiometric, {
      qrToken,
      fingerprintData,
    });
    expect(answer).toMatchObject({ success: true, riskSignals: ['new_device'] });
    expect(answer).not.toHaveProperty('sessionToken');
  });

  it('refuses every assertion but the right one', async () => {
    const [ann, bob] = [await withPasskey(), await withPasskey()];
    const earlier = await challengeFor(ann.name);
    const wrong = {
      'without user verification': (c) =>
        ann.passkey.assert(c.passkeyOptions, { ...here(), verified: false }),
      'for another site': (c) =>
        ann.passkey.assert(c.passkeyOptions, { origin: 'https://parapet.example' }),
      'for another challenge': () => ann.passkey.assert(earlier.passkeyOptions, here()),
      'made to approve': async (c) => ann.passkey.assert((await c.open()).passkeyOptions, here()),
      "by another user's passkey": (c) => bob.passkey.assert(c.passkeyOptions, here()),
      'by an unknown passkey': (c) => new SoftwarePasskey().assert(c.passkeyOptions, here()),
      'simulated outside demo mode': () => ({ template: 'x', quality: 99, timestamp: 1 }),
    };
    for (const [how, make] of Object.entries(wrong)) {
      const challenge = await challengeFor(ann.name);
      const status = await challenge.poll(await make(challenge)).catch((error) => error.status);
      expect(status, `an assertion ${how}`).toBeOneOf([401, 403]);
    }
  });

  it('tells the waiting console of a denial', async () => {
    const signIn = new PolipusSignIn(server.client);
    onTestFinished(() => signIn.reset());
    await signIn.start('anyone');
    await call('deny', { secret: secretOf(signIn.current().challenge.qrCodeData) });
    await expect.poll(signIn.current).toMatchObject({
      state: 'initial',
      failure: { step: 'verify', message: 'The sign-in was denied' },
    });
  });

  it("records a client's report only from a signed-in user about themselves, marked as theirs", async () => {
    const { name, client } = await newPerson(server.client);
    const report = (from, polipusUserId) =>
      from.call(api.polipus.trackActivity, {
        body: { polipusUserId, activityType: 'login', location: null },
      });
    await expect(report(client.with({ token: undefined }), name)).rejects.toMatchObject({
      status: 401,
    });
    await expect(report(client, 'someone else')).rejects.toMatchObject({ status: 403 });
    await report(client, name);
    const reported = await server.client.all(api.audit.list, {
      query: { q: 'reportedByClient:true' },
    });
    expect(reported).toMatchObject([{ actor: name, action: 'activity.login' }]);
  });

  it('lasts two minutes, approved or not', async () => {
    const { name } = await newPerson(server.client);
    const [waiting, approved] = [await challengeFor(name), await challengeFor(name)];
    await approved.approve({ password: PASSPHRASE });
    server.clock.advance(CHALLENGE_LIFETIME);
    await expect(waiting.approve({ password: PASSPHRASE })).rejects.toMatchObject({
      code: 'challenge_ended',
    });
    await expect(approved.poll()).rejects.toMatchObject({ code: 'challenge_ended' });
  });

  it('limits how many challenges one sender holds open', async () => {
    const asked = await Promise.allSettled(Array.from({ length: 61 }, () => challengeFor('flood')));
    expect(asked.filter(({ status }) => status === 'rejected')).toMatchObject([
      { reason: { status: 429 } },
    ]);
  });
});
