import { api, HOUR, MINUTE, SECURITY_EVENTS_QUERY } from '@parapet/core';
import { describeOnEachDatabase, listen, useServer } from '@parapet/testkit';
import {
  callWith,
  enrolPasskey,
  newPerson,
  PASSPHRASE,
  secretOf,
  signIn,
} from '@parapet/testkit/people';
import { expect, it } from 'vitest';

const FIREFOX = 'Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0';
// Only ever text in a header: the bundled data places these in the United States and in Germany.
const [IN_US, IN_DE] = ['18.9.0.1', '141.1.0.1'];

describeOnEachDatabase('the front door', (database) => {
  const server = useServer({ database, env: { PARAPET_TRUSTED_PROXIES: '127.0.0.1' } });

  const from = (address, username, password = PASSPHRASE, userAgent = FIREFOX) =>
    callWith(
      server.url,
      { 'x-forwarded-for': address, 'user-agent': userAgent },
      api.session.signIn,
      { username, password },
    );
  const guess = (address, name) =>
    from(address, name, 'a wrong guess').catch(({ status }) => status);
  const events = (client) => client.all(api.alerts.list, { query: { q: SECURITY_EVENTS_QUERY } });

  async function tenant() {
    const { client: admin } = await server.newOrganisation();
    return { admin, ...(await newPerson(admin)) };
  }

  it('slows guessing, even all at once, opens one security event, and lets the owner back in', async () => {
    const { admin, name } = await tenant();
    const answers = await Promise.all(Array.from({ length: 12 }, () => guess('203.0.113.1', name)));
    expect(answers.filter((status) => status === 401)).toHaveLength(5);
    await expect(from('203.0.113.1', name)).rejects.toThrow(
      /^Too many failed sign-ins. Try again in \d+ s/,
    );
    expect(await events(admin)).toMatchObject([
      { title: `Repeated failed sign-ins for ${name}`, count: 5 },
    ]);

    server.clock.advance(MINUTE);
    expect((await from('203.0.113.1', name)).riskSignals).toContain('recent_failures');
  });

  it("never lets guesses from elsewhere keep the owner's network or passkey out", async () => {
    const { name, client } = await tenant();
    await from('198.51.100.1', name);
    for (let n = 1; n <= 20; n++) await guess(`2001:db8:${n}::1`, name);
    await expect(from('192.0.2.1', name)).rejects.toMatchObject({ status: 429 });
    expect((await from('198.51.100.2', name)).success).toBe(true);

    const { passkey } = await enrolPasskey(client);
    const abroad = (endpoint, body) =>
      callWith(server.url, { 'x-forwarded-for': '192.0.2.1' }, endpoint, body);
    const { qrToken, passkeyOptions } = await abroad(api.polipus.generateQr, {
      polipusUserId: name,
    });
    const fingerprintData = passkey.assert(passkeyOptions, { origin: server.url });
    expect((await abroad(api.polipus.verifyBiometric, { qrToken, fingerprintData })).success).toBe(
      true,
    );
  });

  it('holds up no passphrase for failures that were no guess, which nothing slows', async () => {
    const { name } = await tenant();
    const stranger = (endpoint, body) =>
      callWith(server.url, { 'x-forwarded-for': '203.0.113.7' }, endpoint, body);
    for (let n = 1; n <= 20; n++) {
      const { qrCodeData } = await stranger(api.polipus.generateQr, { polipusUserId: name });
      await stranger(api.polipus.deny, { secret: secretOf(qrCodeData) });
    }
    expect((await from('192.0.2.7', name)).success).toBe(true);
  });

  it('slows one sender who tries many names, across its IPv6 network, and tells the operator', async () => {
    for (let n = 1; n <= 30; n++) await guess(`2001:db8:ffff::${n}`, `name-${n}`);
    expect(await guess('2001:db8:ffff::99', 'another')).toBe(429);
    expect(await events(server.client)).toContainEqual(
      expect.objectContaining({
        title: 'Repeated failed sign-ins from 2001:db8:ffff::30',
        count: 30,
      }),
    );
  });

  it('scores risk by named signals, and opens a security event for a new country', async () => {
    const { admin, name } = await tenant();
    expect(await from(IN_US, name)).toMatchObject({
      riskScore: 45,
      riskSignals: ['new_device', 'new_network'],
    });
    expect((await from(IN_US, name, PASSPHRASE, FIREFOX.replaceAll('140', '141'))).riskScore).toBe(
      0,
    );
    expect(await events(admin)).toEqual([]);

    expect((await from(IN_DE, name)).riskSignals).toEqual(['new_network', 'new_country']);
    expect(await events(admin)).toMatchObject([
      { title: `${name} signed in from a new country (DE)`, source: IN_DE },
    ]);
    expect((await admin.all(api.sessions.list))[0]).toMatchObject({
      device: 'Firefox on Linux',
      location: { country: 'DE' },
      riskScore: 50,
    });
  });

  it('terminates a session at once, its socket too, for its admin and nobody else', async () => {
    const { admin, client } = await tenant();
    const [colleague, stranger] = [await newPerson(admin), await tenant()];
    const params = { id: (await client.call(api.session.get)).session.id };
    for (const other of [colleague.client, stranger.admin]) {
      expect((await other.all(api.sessions.list)).map(({ id }) => id)).not.toContain(params.id);
      await expect(other.call(api.sessions.terminate, { params })).rejects.toMatchObject({
        status: 404,
      });
    }
    const heard = await listen(client);
    await admin.call(api.sessions.terminate, { params });
    await expect(client.call(api.session.get)).rejects.toMatchObject({ status: 401 });
    await expect.poll(() => heard.status).toBe('lost');
  });

  it('counts the figures of access control', async () => {
    const { admin, name, client } = await tenant();
    await newPerson(admin);
    await admin.call(api.users.invite, { body: { name: `not yet ${name}`, role: 'viewer' } });
    await signIn(admin, name, (await enrolPasskey(client)).recoveryCodes[0]);
    await guess('203.0.113.2', name);
    expect(await admin.call(api.accessSummary.get)).toEqual({
      users: 2,
      activeSessions: 5,
      successfulLogins: 5,
      failedLogins: 1,
      mfaCoverage: { count: 1, of: 2 },
      passwordCompliance: { count: 2, of: 2 },
      sessionSecurity: { count: 1, of: 5 },
    });
  });

  it('ends a session after twelve idle hours, and a busy one after seven days', async () => {
    const [idle, busy] = [await tenant(), await tenant()];
    const works = ({ client }) =>
      client.call(api.session.get).then(
        () => true,
        () => false,
      );
    const lasted = [];
    for (let hours = 11; hours <= 176; hours += 11) {
      server.clock.advance(11 * HOUR);
      lasted.push(await works(busy));
      // Waits for the note of that activity, which is written behind the answer.
      await server.client.call(api.system.selfTest);
      if (hours === 22) lasted.push(await works(idle));
    }
    expect(lasted).toEqual([true, true, false, ...Array(13).fill(true), false]);
  });
});
