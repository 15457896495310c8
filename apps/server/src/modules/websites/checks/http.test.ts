import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { newWebsiteSchema } from '@parapet/core';
import {
  issueAuthority,
  issueCertificate,
  tlsIdentity,
} from '@parapet/testkit/web-target-certificates';
import { webTarget } from '@parapet/testkit/web-target-fixture';
import { describe, expect, it } from 'vitest';
import { probeOnce } from '../probe-once';

const probe = (url: string, settings = {}) =>
  probeOnce(
    newWebsiteSchema.parse({ name: 'Shop', url, securityScanning: false, ...settings }),
    () => {},
  );

async function problemOf(behaviour, settings = {}) {
  return (await probe((await webTarget({ behaviour })).url, settings)).uptime.errorMessage;
}

describe('the request', () => {
  it.each(['POST', 'DELETE', 'GET'])(
    'carries the headers, body and credentials of a %s',
    async (method) => {
      let body;
      const target = await webTarget({
        behaviour: (request, response) =>
          void text(request).then((sent) => response.end((body = sent))),
      });
      const settings = { authMethod: 'basic', authUser: 'änn', authSecret: 'p:w', body: '{"é":1}' };
      await probe(target.url, {
        method,
        headers: { 'X-Key': 'k', 'User-Agent': 'mine' },
        ...settings,
      });
      expect(body).toBe('{"é":1}');
      expect(target.requests).toMatchObject([
        {
          method,
          headers: {
            'x-key': 'k',
            'user-agent': 'mine',
            'content-type': 'application/json',
            authorization: `Basic ${Buffer.from('änn:p:w').toString('base64')}`,
          },
        },
      ]);
    },
  );

  it("gives the security check's own requests no credentials", async () => {
    const target = await webTarget();
    await probe(target.url, {
      securityScanning: true,
      authMethod: 'bearer',
      authSecret: 't0ken',
      headers: { 'x-key': 'k' },
    });
    expect(
      target.requests.map(({ method, headers }) => [
        method,
        headers.authorization,
        headers['x-key'],
      ]),
    ).toEqual([
      ['GET', 'Bearer t0ken', 'k'],
      ['OPTIONS', undefined, undefined],
    ]);
  });

  it('keeps to the family that was chosen', async () => {
    const url = (await webTarget()).urlAs('localhost');
    expect((await probe(url, { ipFamily: 'ipv4' })).uptime).toMatchObject({
      status: 'ok',
      address: '127.0.0.1',
    });
    expect((await probe(url, { ipFamily: 'ipv6' })).uptime.status).toBe('critical');
  });

  it('puts the wait for an answer in the first-byte time, and holds it to the latency limit', async () => {
    const target = await webTarget({
      behaviour: (_, response) => void setTimeout(() => response.end(), 60),
    });
    const { uptime } = await probe(target.url, { latencyLimit: 20 });
    expect(uptime).toMatchObject({
      status: 'critical',
      errorMessage: expect.stringMatching(/over the limit of 20 ms/),
    });
    expect(uptime.timings).toMatchObject({
      tls: 0,
      firstByte: expect.toSatisfy((ms) => ms >= 55 && ms <= uptime.responseTime),
    });
  });
});

describe('the answer', () => {
  const redirect = { status: 301, headers: { location: '/' } };
  const latin = { body: Buffer.from('<meta charset="windows-1252">café', 'latin1') };

  it.each([
    [{ status: 401 }, { acceptedStatuses: ['200-299', '401'] }, null],
    [{ status: 200 }, { acceptedStatuses: ['401'] }, 'The server answered 200 OK, not 401'],
    [redirect, { maxRedirects: 0 }, null],
    [redirect, { maxRedirects: 2 }, 'The server redirects more than 2 times'],
    [{ body: 'All good' }, { keyword: 'good', absentKeyword: 'Error' }, null],
    [{ body: 'All good' }, { keyword: 'Good' }, 'The page does not contain "Good"'],
    [{ body: 'Error' }, { absentKeyword: 'Error' }, 'The page contains "Error"'],
    [latin, { keyword: 'café' }, null],
    [{ body: 'plain', headers: { 'content-encoding': 'gzip' } }, {}, null],
    [
      { body: 'plain', headers: { 'content-encoding': 'gzip' } },
      { keyword: 'plain' },
      'The response claims to be gzip but is not',
    ],
    [
      { body: '<p>' },
      { jsonConditions: [{ path: 'a', operator: 'absent' }] },
      'The response is not JSON',
    ],
  ])('%j against %j', async (behaviour, settings, problem) => {
    expect(await problemOf(behaviour, settings)).toBe(problem);
  });

  const body =
    '\uFEFF' +
    JSON.stringify({
      ok: true,
      'a.b': null,
      load: 0.5,
      items: [{ id: '07' }, 'x'],
      word: 'healthy',
    });

  it.each([
    ['$.ok', '==', 'true', null],
    ['ok', '==', false, 'Expected ok == false, but it is true'],
    ['$["a.b"]', '==', null, null],
    ['$.load', '==', '0.50', null],
    ['$.load', '<', 0.6, null],
    ['$.load', '>=', '1', 'Expected $.load >= 1, but it is 0.5'],
    ['$.word', '<', 1, 'Expected $.word < 1, but it is "healthy"'],
    ['$.items[0].id', '!=', '7', null],
    ['$.items[-1]', '==', 'x', null],
    ['$.items.length', '>', 1, null],
    ['$.items', 'contains', 'x', null],
    ['$.word', 'contains', 'heal', null],
    ['$.gone', '!=', 'x', 'Expected $.gone != x, but it is absent'],
    ['$.constructor', 'exists', '', 'Expected $.constructor exists, but it is absent'],
    ['$.items', 'absent', '', 'Expected $.items absent, but it is a list'],
  ])('holds JSON to %s %s %j', async (path, operator, value, problem) => {
    expect(await problemOf({ body }, { jsonConditions: [{ path, operator, value }] })).toBe(
      problem,
    );
  });
});

describe('a hostile target', () => {
  const CUT_OFF = 'The response is larger than 2 MB, so not all of it could be searched';
  const bomb = {
    body: gzipSync(Buffer.alloc(64 * 2 ** 20, 'a')),
    headers: { 'content-encoding': 'gzip' },
  };
  const endless = (_, response) => {
    const write = () => response.write(Buffer.alloc(2 ** 16, 'a'), (error) => error ?? write());
    write();
  };

  it.each([
    ['an endless body', endless],
    ['a compression bomb', bomb],
  ])('with %s is up, but proves no absence', async (_, behaviour) => {
    const settings = [
      {},
      { keyword: 'aaa' },
      { keyword: 'b' },
      { absentKeyword: 'b' },
      { absentKeyword: 'a' },
    ];
    const problems = await Promise.all(settings.map((one) => problemOf(behaviour, one)));
    expect(problems).toEqual([null, null, CUT_OFF, CUT_OFF, 'The page contains "a"']);
  });

  it('is up, and said to be unread, when its page only stalls the security check', async () => {
    const target = await webTarget({
      behaviour: (_, response) => void response.write(`<p>${'a'.repeat(70_000)}`),
    });
    const { uptime, security } = await probe(target.url, { securityScanning: true, timeout: 1 });
    expect(uptime.status).toBe('ok');
    expect(security.findings).toContainEqual(
      expect.objectContaining({ problem: expect.stringMatching(/not read/) }),
    );
  });
});

describe('a private authority', async () => {
  const root = await issueAuthority('Office Root');
  const middle = await issueAuthority('Office Issuing', { issuer: root });
  const serve = async (options = {}, ...chain) =>
    webTarget({
      tls: tlsIdentity(
        await issueCertificate('localhost', { issuer: middle, ...options }),
        ...chain,
      ),
    });

  it('is trusted by the site that names it, and by no other', async () => {
    const url = (await serve({}, middle)).urlAs('localhost');
    const { uptime, certificate } = await probe(url, { caCertificate: root.pem });
    expect(uptime).toMatchObject({
      status: 'ok',
      timings: { tls: expect.toSatisfy((ms) => ms > 0) },
    });
    expect(certificate).toMatchObject({ protocol: 'TLSv1.3', names: ['localhost'] });
    expect(certificate.path.map(({ subject }) => subject)).toEqual([
      'localhost',
      'Office Issuing',
      'Office Root',
    ]);
    expect((await probe(url)).ssl.errorMessage).toMatch(
      /"Office Root" was not sent and is not a trusted/,
    );
  });

  it('judges the certificate that a plain address redirects to', async () => {
    const location = (await serve({ daysLeft: 20 }, middle)).urlAs('localhost');
    const plain = await webTarget({ behaviour: { status: 301, headers: { location } } });
    expect((await probe(plain.urlAs('localhost'), { caCertificate: root.pem })).ssl.status).toBe(
      'warning',
    );
  });

  it('still warns of the expiry with verification off', async () => {
    const { uptime, ssl } = await probe((await serve({ daysLeft: 10.5 })).url, {
      verifyTls: false,
    });
    expect([uptime.status, ssl.status, ssl.errorMessage]).toEqual([
      'ok',
      'warning',
      expect.stringMatching(/^The certificate expires .* 10 days$/),
    ]);
  });

  it('names a protocol that is too old', async () => {
    const identity = tlsIdentity(await issueCertificate('localhost', { issuer: root }));
    const old = { minVersion: 'TLSv1', maxVersion: 'TLSv1.1', ciphers: 'DEFAULT@SECLEVEL=0' };
    const { ssl } = await probe((await webTarget({ tls: { ...identity, ...old } })).url);
    expect(ssl).toMatchObject({
      status: 'critical',
      errorMessage: expect.stringMatching(/older than 1.2/),
    });
  });
});
