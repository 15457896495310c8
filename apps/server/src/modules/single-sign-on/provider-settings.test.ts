import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { api } from '@parapet/core';
import { ownServer, useServer } from '@parapet/testkit';
import { CLIENT, startIdentityProvider } from '@parapet/testkit/identity-provider';
import { newPerson } from '@parapet/testkit/people';
import { Visitor } from '@parapet/testkit/visitor';
import { expect, it, onTestFinished } from 'vitest';

const DISCOVERY = '/.well-known/openid-configuration';
const server = useServer();

async function newProvider(options?) {
  const provider = await startIdentityProvider(server.url, options);
  onTestFinished(() => provider.stop());
  // Each provider's user is another account, and needs a name of their own.
  const name = `user-${new URL(provider.issuer).port}`;
  provider.people.set('subject', { groups: ['analysts'], preferred_username: name });
  return provider;
}

async function connected(options?, changes?) {
  const provider = await newProvider(options);
  await provider.connect(server.client, changes);
  return provider;
}

async function enter() {
  const visitor = new Visitor(server.url);
  await visitor.finish(await visitor.answerFor('subject'));
  return visitor.client;
}

const wrong = (field, words) => ({ errors: { [field]: [expect.stringContaining(words)] } });

it('keeps the client secret out of replies, the audit trail and the files on disk', async () => {
  const provider = await connected();
  await enter();
  const replies = await Promise.all(
    [api.singleSignOn.settings, api.audit.list].map(({ path }) => server.client.send('GET', path)),
  );
  const files = readdirSync(server.dataDir, { withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ name }) => readFileSync(join(server.dataDir, name), 'latin1'));
  for (const text of [...replies.map((reply) => reply.text), files.join()]) {
    expect(text).toContain(provider.issuer);
    expect(text.includes(CLIENT.clientSecret)).toBe(false);
  }
});

it('keeps the secret through other changes, but not for another issuer', async () => {
  const provider = await connected();
  await provider.connect(server.client, { clientSecret: undefined, label: 'Staff login' });
  expect(await server.client.call(api.singleSignOn.offer)).toEqual({ label: 'Staff login' });
  await enter();
  await expect(
    (await newProvider()).connect(server.client, { clientSecret: undefined }),
  ).rejects.toMatchObject(wrong('clientSecret', 'again for the new issuer'));
});

it("ends the old provider's sessions, and takes its subjects for strangers", async () => {
  await connected();
  const before = await enter();
  const { id } = await before.call(api.session.get);
  await connected();
  await expect(before.call(api.session.get)).rejects.toMatchObject({ status: 401 });
  expect((await (await enter()).call(api.session.get)).id).not.toBe(id);
});

it("ends its users' sessions, and only theirs, when it is turned off", async () => {
  await connected();
  const [external, local] = [await enter(), await newPerson(server.client)];
  await server.client.call(api.singleSignOn.remove);
  await expect(external.call(api.session.get)).rejects.toMatchObject({ status: 401 });
  expect(await local.client.call(api.session.get)).toMatchObject({ name: local.name });
  expect(await server.client.call(api.singleSignOn.offer)).toEqual({ label: null });
  await expect(enter()).rejects.toThrow('not set up');
});

it('needs no userinfo when the ID token holds the claims', async () => {
  const provider = await connected({ claimsInIdToken: true });
  provider.overrides.set('/me', 'broken');
  expect(await (await enter()).call(api.session.get)).toMatchObject({ role: 'analyst' });
});

it("takes the discovery document's address for the issuer", async () => {
  const provider = await newProvider();
  await provider.connect(server.client, { issuer: ` ${provider.issuer}${DISCOVERY}` });
  const saved = await server.client.call(api.singleSignOn.settings);
  expect(saved.provider.issuer).toBe(provider.issuer);
});

it('names what is wrong with an issuer, and keeps the settings that worked', async () => {
  await connected();
  const provider = await newProvider();
  const { issuer } = provider;
  const refuses = (words, changes?) =>
    expect(provider.connect(server.client, changes)).rejects.toMatchObject(wrong('issuer', words));
  const published = await (await fetch(issuer + DISCOVERY)).json();

  await refuses('HTTP 404 in place of a discovery document', { issuer: `${issuer}/realm` });
  provider.overrides.set(DISCOVERY, { ...published, issuer: `${issuer}/other` });
  await refuses(`calls itself ${issuer}/other`);
  provider.overrides.set(DISCOVERY, { ...published, jwks_uri: undefined });
  await refuses('no https address as its jwks_uri');
  provider.overrides.set(DISCOVERY, { ...published, response_types_supported: ['id_token'] });
  await refuses('authorisation code flow');
  provider.overrides.set(DISCOVERY, ['not', 'a', 'document']);
  await refuses('did not send a discovery document');
  provider.overrides.set(DISCOVERY, 'long'.repeat(300_000));
  await refuses('larger than');
  await enter();
});

it('takes plain HTTP on loopback alone', () => {
  const takes = (issuer) => api.singleSignOn.save.body.shape.issuer.safeParse(issuer).success;
  expect(['https://id.example.com/a/', 'http://localhost:8080'].every(takes)).toBe(true);
  const refused = ['http://id.example.com', 'http://127.0.0.1.example.com', 'id.example.com'];
  expect([...refused, 'https://a:b@id.example.com'].filter(takes)).toEqual([]);
});

it('refuses a mapping to no organisation, or above the clearance of whoever saves it', async () => {
  const provider = await newProvider();
  const mapping = { group: 'g', organisationId: 'absent', role: 'admin', clearance: 'secret' };
  await expect(provider.connect(server.client, { mappings: [mapping] })).rejects.toThrow(
    'no organisation with the id absent',
  );
  const { client } = await newPerson(server.client, { role: 'admin', clearance: 'confidential' });
  await expect(provider.connect(client)).rejects.toThrow('above your own');
});

it('says so when the provider does not accept the client secret', async () => {
  await connected({}, { clientSecret: 'mistyped' });
  await expect(enter()).rejects.toThrow("does not accept Parapet's client ID and secret");
});

it('says so when the provider is down, before and after the user was there', async () => {
  const provider = await connected();
  const visitor = new Visitor(server.url);
  const answer = await visitor.answerFor('subject');
  await provider.stop();
  const down = { status: 502, message: expect.stringContaining('cannot be reached') };
  await expect(visitor.finish(answer)).rejects.toMatchObject(down);
  await expect(visitor.start()).rejects.toMatchObject(down);
  const [attempt] = await server.client.call(api.loginAttempts.list);
  expect(attempt).toMatchObject({ method: 'sso', reason: down.message });
});

it('sends a browser at another address to the public one', async () => {
  await connected();
  const elsewhere = new Visitor(server.url.replace('localhost', '127.0.0.1'));
  await expect(elsewhere.start()).rejects.toThrow(`works at ${server.url}`);
});

it('is off in demo mode', async () => {
  const demo = await ownServer({ demo: true });
  await expect((await newProvider()).connect(demo.client)).rejects.toThrow('off in demo mode');
});
