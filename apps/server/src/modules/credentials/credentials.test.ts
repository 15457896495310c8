import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { api, HOUR, MINUTE } from '@parapet/core';
import { describeOnEachDatabase, ownServer, useServer } from '@parapet/testkit';
import { SoftwarePasskey } from '@parapet/testkit/authenticator';
import { enrolPasskey, enrolTotp, newPerson, PASSPHRASE, signIn } from '@parapet/testkit/people';
import { expect, it } from 'vitest';

it('stores no secret in a form that could be used', async () => {
  const server = await ownServer();
  const { client } = await newPerson(server.client, { role: 'admin' });
  const { secret, recoveryCodes } = await enrolTotp(client, server.clock.now());
  const { token } = await client.call(api.tokens.create, { body: { role: 'viewer' } });
  await server.stop();
  const stored = readFileSync(join(server.dataDir, 'parapet.sqlite'), 'latin1');
  expect(stored).toContain('$argon2id$');
  const secrets = [
    PASSPHRASE,
    secret,
    token,
    client.options.token,
    recoveryCodes[0].replaceAll('-', ''),
    recoveryCodes[0],
  ];
  expect(secrets.filter((text) => stored.includes(text))).toEqual([]);
});

describeOnEachDatabase('credentials', (database) => {
  const server = useServer({ database });
  const person = () => newPerson(server.client);

  it("asks for the authenticator app's code, and takes each once", async () => {
    const { name, client } = await person();
    const { codeAt } = await enrolTotp(client, server.clock.now());
    await expect(signIn(client, name)).rejects.toMatchObject({ code: 'second_factor_needed' });
    const stale = codeAt(server.clock.now());
    server.clock.advance(2 * MINUTE);
    await expect(signIn(client, name, stale)).rejects.toMatchObject({ code: 'wrong_code' });

    const code = codeAt(server.clock.now());
    await signIn(client, name, `${code.slice(0, 3)} ${code.slice(3)}`);
    await expect(signIn(client, name, code)).rejects.toMatchObject({ code: 'wrong_code' });
  });

  it('throttles guesses at the code like guesses at the passphrase', async () => {
    const { name, client } = await person();
    await enrolTotp(client, server.clock.now());
    const answers = [];
    for (let n = 0; n < 6; n++)
      answers.push(await signIn(client, name, 'wrong').catch(({ status }) => status));
    expect(answers).toEqual([401, 401, 401, 401, 401, 429]);
  });

  it('turns the app on only with a right code and a ticket of its own', async () => {
    const [ann, bob] = [await person(), await person()];
    const { ticket } = await ann.client.call(api.credentials.beginTotp);
    for (const { client } of [ann, bob]) {
      await expect(
        client.call(api.credentials.addTotp, { body: { ticket, code: 'abcdef' } }),
      ).rejects.toMatchObject({ status: 400 });
      expect((await client.call(api.credentials.get)).totp).toBe(false);
    }
  });

  it('gives recovery codes with the first second factor, each good once, and drops them with the last', async () => {
    const { name, client } = await person();
    const { recoveryCodes } = await enrolPasskey(client);
    expect((await enrolPasskey(client)).recoveryCodes).toEqual([]);
    await signIn(client, name, recoveryCodes[0].toUpperCase());
    await expect(signIn(client, name, recoveryCodes[0])).rejects.toMatchObject({
      code: 'wrong_code',
    });
    const { passkeys, recoveryCodesLeft } = await client.call(api.credentials.get);
    expect([passkeys.length, recoveryCodesLeft]).toEqual([2, 9]);

    const remove = (by, { id }) => by.call(api.credentials.removePasskey, { params: { id } });
    await expect(remove((await person()).client, passkeys[0])).rejects.toMatchObject({
      status: 404,
    });
    for (const passkey of passkeys) await remove(client, passkey);
    expect(await (await signIn(client, name)).call(api.credentials.get)).toMatchObject({
      recoveryCodesLeft: 0,
    });
  });

  it("refuses a new passkey that skipped user verification or answers another user's challenge", async () => {
    const [ann, bob] = [await person(), await person()];
    const options = await ann.client.call(api.credentials.beginPasskey);
    const add = ({ client }, verified) =>
      client.call(api.credentials.addPasskey, {
        body: { passkey: new SoftwarePasskey().create(options, { origin: server.url, verified }) },
      });
    await expect(add(ann, false)).rejects.toMatchObject({ status: 400 });
    await expect(add(bob, true)).rejects.toMatchObject({ status: 400 });
    expect((await add(ann, true)).recoveryCodes).toHaveLength(10);
  });

  it('changes a passphrase given the current one, refuses an easy one, and ends the other sessions', async () => {
    const { name, client } = await person();
    const other = await signIn(client, name);
    const change = (current, password) =>
      client.call(api.credentials.changePassword, { body: { current, password } });
    await expect(change('not it', 'quiet orchard lantern')).rejects.toMatchObject({
      errors: { current: [expect.any(String)] },
    });
    await expect(change(PASSPHRASE, 'passwordpassword')).rejects.toThrow('too easy to guess');
    await change(PASSPHRASE, 'quiet orchard lantern');
    await expect(other.call(api.session.get)).rejects.toMatchObject({ status: 401 });
    await expect(signIn(client, name)).rejects.toMatchObject({ code: 'wrong_credentials' });
    expect((await client.call(api.session.get)).name).toBe(name);
  });

  it('asks an old session to sign in again before it changes a factor', async () => {
    const { client } = await person();
    server.clock.advance(HOUR);
    await expect(enrolPasskey(client)).rejects.toMatchObject({ code: 'sign_in_again' });
  });
});
