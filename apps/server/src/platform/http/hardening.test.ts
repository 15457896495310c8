import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { api } from '@parapet/core';
import { ADMIN_TOKEN, ownServer, scratchFolder, useServer } from '@parapet/testkit';
import { callWith, newPerson, PASSPHRASE } from '@parapet/testkit/people';
import { startProgram } from '@parapet/testkit/program';
import {
  issueAuthority,
  issueCertificate,
  tlsIdentity,
} from '@parapet/testkit/web-target-certificates';
import { Agent, request } from 'undici';
import { expect, it, onTestFinished, vi } from 'vitest';
import { WebSocket } from 'ws';
import { Authenticator } from '../access/authenticator';

const server = useServer({ env: { PARAPET_ALLOWED_HOSTS: 'soc.test, Other.test' } });

async function statusOf(path, headers) {
  const { statusCode, body } = await request(server.url + path, { headers });
  await body.dump();
  return statusCode;
}

function handshake(url, options) {
  const socket = new WebSocket(`${url.replace('http', 'ws')}/ws`, options);
  return new Promise((resolve) => {
    socket.on('open', () => resolve(101));
    socket.on('error', ({ message }) => resolve(Number(/\d+$/.exec(message))));
  }).finally(() => socket.terminate());
}

it('answers only to its own names, except to a bearer token or a health probe', async () => {
  const as = (host, path = '/api/system', more = {}) => statusOf(path, { host, ...more });
  for (const host of ['localhost:9', '127.0.0.1', '[::1]:7420', 'soc.test', 'OTHER.test.:443']) {
    expect(await as(host), `as ${host}`).toBe(200);
  }
  for (const host of ['rebound.test', 'localhost.rebound.test'])
    expect(await as(host), `as ${host}`).toBe(403);
  expect(await as('parapet', '/healthz')).toBe(200);
  expect(await as('parapet', '/api/alerts', { authorization: `Bearer ${ADMIN_TOKEN}` })).toBe(200);
});

it('lets no made-up bearer token carry a sign-in past the check of the name', async () => {
  const { statusCode, body } = await request(server.url + api.session.signIn.path, {
    method: 'POST',
    headers: { host: 'rebound.test', origin: 'http://rebound.test', authorization: 'Bearer x' },
    body: JSON.stringify({ username: 'ann', password: 'a guess' }),
  });
  expect([statusCode, (await body.json()).code]).toEqual([403, 'unknown_host']);
});

it('refuses a request whose body was held back until its user had been disabled', async () => {
  const { client: admin } = await server.newOrganisation();
  const { id, client } = await newPerson(admin, { role: 'admin' });
  const admitted = vi.spyOn(server.get(Authenticator), 'identify');
  onTestFinished(() => admitted.mockRestore());
  const body = new PassThrough();
  body.write('{"role": ');
  const reply = request(server.url + api.tokens.create.path, {
    method: 'POST',
    headers: { authorization: `Bearer ${client.options.token}` },
    body,
  });
  await expect.poll(() => admitted).toHaveResolved();
  await admin.call(api.users.update, { params: { id }, body: { disabled: true } });
  body.end('"admin"}');
  expect((await reply).statusCode).toBe(401);
});

it("opens the live connection to a cookie only from the console's own origin and name", async () => {
  const cookie = `parapet_session=${(await newPerson(server.client)).client.options.token}`;
  const from = (origin, headers = {}) =>
    handshake(server.url, { origin, headers: { cookie, ...headers } });
  expect(await from(server.url)).toBe(101);
  expect(await from('http://localhost:1')).toBe(403);
  expect(await from('null')).toBe(403);
  expect(await from('http://rebound.test', { host: 'rebound.test' })).toBe(403);
  expect(await handshake(server.url, {})).toBe(401);
});

it('believes a forwarded address only from a configured proxy, and only as far as that vouches', async () => {
  async function seenAs(target, forwarded) {
    const { name: username } = await newPerson(target.client);
    await callWith(target.url, { 'x-forwarded-for': forwarded }, api.session.signIn, {
      username,
      password: PASSPHRASE,
    });
    return (await target.client.all(api.loginAttempts.list))[0].ipAddress;
  }
  expect(await seenAs(server, '203.0.113.9')).toBe('127.0.0.1');
  const proxied = await ownServer({ env: { PARAPET_TRUSTED_PROXIES: '127.0.0.0/8' } });
  expect(await seenAs(proxied, '198.51.100.1, 203.0.113.9')).toBe('203.0.113.9');
  expect(await seenAs(proxied, 'nonsense')).toBe('127.0.0.1');
});

it('sends a content security policy that allows nothing inline or from elsewhere', async () => {
  const { headers } = await fetch(`${server.url}/api/nothing`);
  expect(headers.get('content-security-policy')).toMatch(
    /^default-src 'self';.*frame-ancestors 'none'/,
  );
  expect(headers.get('content-security-policy')).not.toMatch(/unsafe|\*|https?:/);
  expect(headers.get('cache-control')).toBe('no-store');
});

it('serves TLS from a given certificate, with HSTS and a cookie bound to the host', async () => {
  const authority = await issueAuthority('Test root');
  const { cert, key } = tlsIdentity(await issueCertificate('localhost', { issuer: authority }));
  const folder = scratchFolder();
  const env = { PARAPET_TLS_CERT: join(folder, 'cert'), PARAPET_TLS_KEY: join(folder, 'key') };
  writeFileSync(env.PARAPET_TLS_CERT, cert);
  await expect(ownServer({ env })).rejects.toThrow(/must be a PEM certificate and its key/);
  writeFileSync(env.PARAPET_TLS_KEY, key);

  const { url } = await ownServer({ env, demo: true });
  expect(url).toMatch(/^https:/);
  const { headers, body } = await request(`${url}/api/session`, {
    dispatcher: new Agent({ connect: { ca: authority.pem } }),
    method: 'POST',
    body: JSON.stringify({ username: 'ann', password: 'any' }),
  });
  await body.dump();
  expect(headers['strict-transport-security']).toBe('max-age=31536000');
  expect(headers['set-cookie']).toMatch(/^__Host-.*; HttpOnly; Secure; SameSite=Lax$/);
  const cookie = headers['set-cookie'].split(';')[0];
  expect(await handshake(url, { ca: authority.pem, headers: { cookie } })).toBe(101);
});

it('writes no secret to its log, even when it logs every request', async () => {
  const program = await startProgram({ env: { PARAPET_LOG_LEVEL: 'debug' } });
  onTestFinished(() => program.stop());
  const { client } = await newPerson(program.client);
  const { secret } = await client.call(api.credentials.beginTotp);
  const { stderr } = await program.kill('SIGTERM');
  expect(stderr).toContain('"path":"/api/session"');
  expect(
    [PASSPHRASE, ADMIN_TOKEN, client.options.token, secret].filter((text) => stderr.includes(text)),
  ).toEqual([]);
});
