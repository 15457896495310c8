import { once } from 'node:events';
import { createServer as createHttpServer } from 'node:http';
import { connect, createServer } from 'node:net';
import { networkInterfaces } from 'node:os';
import * as zlib from 'node:zlib';
import { DAY } from '@parapet/core';
import {
  issueAuthority,
  issueCertificate,
  tlsIdentity,
} from '@parapet/testkit/web-target-certificates';
import { webTarget } from '@parapet/testkit/web-target-fixture';
import { describe, expect, it, onTestFinished } from 'vitest';
import { Door, type DoorSettings, type OutboundRequest } from './door';
import type { Reach } from './reach';
import { Trust } from './trust';

const root = await issueAuthority('Test Root');
const intermediate = await issueAuthority('Test Intermediate', { issuer: root });
const trust = new Trust(root.pem);
const ownAddresses = Object.values(networkInterfaces()).flatMap((own) =>
  own!.map((one) => one.address),
);
const hasIpv6 = ownAddresses.includes('::1');

type Options = Partial<OutboundRequest & DoorSettings & { reach: Reach }>;

function get(url: string, { reach = { kind: 'operator' }, ...options }: Options = {}) {
  const resolveName = async () => ['127.0.0.1'];
  const door = new Door({ resolveName, trust, proxy: null, ownStores: [], ...options });
  return door.passage(reach).request({ url, timeoutMs: 20_000, maxBytes: 100_000, ...options });
}

const redirectTo = (location: string, status = 302) => ({ status, headers: { location } });

async function listening(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return server.address().port;
}

const rawServer = (reply?: string) =>
  listening(
    createServer((socket) =>
      socket.on('error', () => {}).on('data', () => reply && socket.end(reply)),
    ),
  );

async function httpsTarget(host: string, options = {}, ...chain) {
  return webTarget({
    tls: tlsIdentity(await issueCertificate(host, { issuer: root, ...options }), ...chain),
  });
}

async function inspect(url: string) {
  let report;
  const failure = await get(url, { onCertificate: (seen) => (report = seen) }).then(
    () => null,
    (error) => error,
  );
  return {
    ...report,
    failure,
    daysLeft: Math.round((report.firstToExpire.expiresAt - Date.now()) / DAY),
  };
}

describe('addresses', () => {
  it.skipIf(process.platform !== 'linux')(
    'keeps a client inside its ranges by every route',
    async () => {
      const reach: Reach = { kind: 'client', privateRanges: ['127.0.0.2/32'] };
      const inside = await webTarget({ host: '127.0.0.2' });
      const outside = await webTarget({ host: '127.0.0.3', port: inside.port });
      inside.respondWith(redirectTo(outside.url));
      for (const url of [
        outside.url,
        inside.url,
        outside.urlAs('2130706435'),
        outside.urlAs('[::ffff:127.0.0.3]'),
      ]) {
        await expect(get(url, { reach })).rejects.toMatchObject({ kind: 'refused' });
      }

      const answers = [['127.0.0.3', '127.0.0.2'], ['127.0.0.3']];
      inside.respondWith(redirectTo('/again'));
      await expect(
        get(inside.urlAs('changing.test'), { reach, resolveName: async () => answers.shift()! }),
      ).rejects.toMatchObject({ kind: 'refused' });
      expect(inside.requests).toHaveLength(2);
      expect(outside.connections).toBe(0);
    },
  );

  it("refuses Parapet's own store under any of its names", async () => {
    const store = await webTarget();
    const ownStores = [{ host: '::1', port: store.port }];
    await expect(get(store.urlAs('alias.test'), { ownStores })).rejects.toThrow(/own stores/);
    expect(store.connections).toBe(0);
  });

  it('asks DNS nothing in demo mode', async () => {
    const standIn = await webTarget();
    const reach: Reach = { kind: 'demo', standIns: [{ address: '127.0.0.1', port: standIn.port }] };
    expect((await get(standIn.url, { reach })).status).toBe(200);
    await expect(get(standIn.urlAs('a.test'), { reach })).rejects.toThrow(/Demo mode/);
  });

  it.skipIf(!hasIpv6)('reaches an IPv6 literal', async () => {
    expect((await get((await webTarget({ host: '::1' })).url)).address).toBe('::1');
  });

  it('falls back to the other family, and says which address answered', async () => {
    const site = await webTarget();
    const response = await get(site.urlAs('dual.test'), {
      resolveName: async () => ['::1', '127.0.0.1'],
    });
    expect(response).toMatchObject({ status: 200, address: '127.0.0.1' });
  });

  it('uses the punycode of an international name for DNS, Host and SNI', async () => {
    const name = 'xn--bcher-kva.test';
    const site = await httpsTarget(name);
    await get(site.urlAs('bücher.test'), {
      resolveName: async (asked) => (asked === name ? ['127.0.0.1'] : []),
    });
    expect(site.requests).toMatchObject([
      { serverName: name, headers: { host: `${name}:${site.port}` } },
    ]);
  });
});

describe('redirects', () => {
  it('names each host afresh, and keeps credentials from another origin', async () => {
    const [a, b] = [await httpsTarget('a.test'), await httpsTarget('b.test')];
    a.respondWith((request, response) =>
      response
        .writeHead(302, { location: request.url === '/' ? '/next' : b.urlAs('b.test') })
        .end(),
    );
    const headers = { authorization: 'Bearer secret', 'x-api-key': 'secret' };
    const response = await get(a.urlAs('a.test'), { headers });
    expect(response.redirects).toHaveLength(2);
    expect(a.requests).toMatchObject([{ headers }, { headers }]);
    expect(b.requests).toMatchObject([
      { serverName: 'b.test', headers: { host: `b.test:${b.port}` } },
    ]);
    expect(JSON.stringify(b.requests)).not.toContain('secret');
  });

  it('does not carry a body to another origin', async () => {
    const other = await webTarget();
    const site = await webTarget({ behaviour: redirectTo(other.url, 307) });
    await expect(get(site.url, { method: 'POST', body: 'secret' })).rejects.toThrow(
      /another origin/,
    );
    expect(other.connections).toBe(0);
  });

  it.each([
    ['/loop', /more than 10 times/],
    ['ftp://a.test/', /not a web address/],
  ])('gives up on a redirect to %s', async (location, cause) => {
    await expect(get((await webTarget({ behaviour: redirectTo(location) })).url)).rejects.toThrow(
      cause,
    );
  });
});

describe('the deadline', () => {
  const timeoutMs = 700;

  it('covers DNS and a stalled handshake', async () => {
    const resolveName = () => new Promise<string[]>(() => {});
    await expect(get('http://a.test/', { timeoutMs: 20, resolveName })).rejects.toThrow(
      /waiting for DNS/,
    );
    await expect(get(`https://127.0.0.1:${await rawServer()}/`, { timeoutMs })).rejects.toThrow(
      /TLS handshake/,
    );
  });

  it.each([
    ['silence', () => {}],
    [
      'a trickle',
      (_, response) => {
        const drip = setInterval(() => response.write('.'), 50);
        response.on('close', () => clearInterval(drip));
      },
    ],
    [
      'slow redirects',
      (_, response) => setTimeout(() => response.writeHead(302, { location: '/' }).end(), 200),
    ],
  ])('ends %s and closes the socket', async (_, behaviour) => {
    const site = await webTarget({ behaviour });
    await expect(get(site.url, { timeoutMs })).rejects.toThrow(/^Timed out after 700 ms/);
    await expect.poll(() => site.openConnections).toBe(0);
  });

  it('lets the caller cancel', async () => {
    const caller = new AbortController();
    const site = await webTarget({ behaviour: () => caller.abort(new Error('Stopping')) });
    await expect(get(site.url, { signal: caller.signal })).rejects.toThrow(/^Stopping$/);
  });
});

describe('bodies', () => {
  const page = Buffer.from('All is well');

  it.each([
    ['gzip', zlib.gzipSync(page), { bytes: page }],
    ['br', zlib.brotliCompressSync(page), { bytes: page }],
    ['deflate', zlib.deflateSync(page), { bytes: page }],
    ['deflate', zlib.deflateRawSync(page), { bytes: page }],
    ['gzip', Buffer.alloc(0), { bytes: Buffer.alloc(0) }],
    ['gzip', page, { fault: 'bad-encoding' }],
    ['gzip', zlib.gzipSync(Buffer.alloc(20_000_000)), { fault: 'too-large' }],
  ])('decodes %s or says why not, and keeps the status (%#)', async (encoding, body, expected) => {
    const site = await webTarget({
      behaviour: { headers: { 'content-encoding': encoding }, body },
    });
    expect(await get(site.url)).toMatchObject({ status: 200, body: expected });
  });

  it('stops reading an endless body', async () => {
    const site = await webTarget({
      behaviour(_, response) {
        const more = () => response.write(Buffer.alloc(65_536));
        response.on('drain', more);
        more();
      },
    });
    expect(await get(site.url)).toMatchObject({ status: 200, body: { fault: 'too-large' } });
  });
});

describe('causes of failure', () => {
  const withHeader = (header: string) =>
    `HTTP/1.1 200 OK\r\n${header}\r\nContent-Length: 0\r\n\r\n`;

  it('accepts 20 kB of headers', async () => {
    const port = await rawServer(withHeader(`X-Large: ${'a'.repeat(20_480)}`));
    expect((await get(`http://127.0.0.1:${port}/`)).status).toBe(200);
  });

  it.each([
    [/headers are too large/, withHeader(`X-Large: ${'a'.repeat(100_000)}`)],
    [/not valid HTTP/, withHeader('Set-Cookie: a=\x01')],
    [/not valid HTTP/, 'HTTP/1.1 200 OK\nContent-Length: 0\n\n'],
    [/not valid HTTP/, 'SSH-2.0-marker\r\n'],
    [/closed the connection/, 'HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nshort'],
  ])('says %s, quoting neither the URL nor the reply (%#)', async (cause, reply) => {
    const failure = await get(`http://127.0.0.1:${await rawServer(reply)}/marker?marker`).catch(
      (error) => error,
    );
    expect(failure.message).toMatch(cause);
    expect(failure.message).not.toContain('marker');
  });

  it('tells a port without TLS from a closed one', async () => {
    const site = await webTarget();
    await expect(get(site.url.replace('http', 'https'))).rejects.toThrow(/does not speak HTTPS/);
    await site.stop();
    await expect(get(site.url)).rejects.toThrow(/Connection refused/);
  });
});

describe('certificates', () => {
  it.each([
    ['missing-issuer', 'a.test', { issuer: intermediate }, /incomplete.*"Test Intermediate"/],
    ['expired', 'a.test', { daysLeft: -1 }, /expired on \d{4}-\d\d-\d\d/],
    ['wrong-host', 'b.test', {}, /for "b.test", not a.test/],
    ['self-signed', 'a.test', { issuer: undefined }, /self-signed/],
  ])('reports one that is %s, and sends nothing', async (kind, host, options, cause) => {
    const site = await httpsTarget(host, options);
    const seen = await inspect(site.urlAs('a.test'));
    expect(seen).toMatchObject({ fault: { kind }, leaf: { subject: host } });
    expect(seen.failure.message).toMatch(cause);
    expect(site.requests).toEqual([]);
  });

  it('checks the name of a site that is known by its address', async () => {
    expect((await get((await httpsTarget('127.0.0.1')).url)).status).toBe(200);
    await expect(get((await httpsTarget('localhost')).url)).rejects.toThrow(/not 127.0.0.1/);
  });

  it('ignores an expired cross-signed root when a valid path exists', async () => {
    const oldRoot = await issueAuthority('Old Root');
    const crossSigned = await issueAuthority('Test Root', {
      issuer: oldRoot,
      keys: root.keys,
      daysLeft: -5,
    });
    const site = await httpsTarget(
      'a.test',
      { issuer: intermediate, daysLeft: 90 },
      intermediate,
      crossSigned,
    );
    expect(await inspect(site.urlAs('a.test'))).toMatchObject({ fault: null, daysLeft: 90 });
  });

  it('finds an intermediate that expires before the leaf, however deep', async () => {
    const brief = await issueAuthority('Brief', { issuer: root, daysLeft: 3 });
    const lower = await issueAuthority('Lower', { issuer: brief });
    const site = await httpsTarget('a.test', { issuer: lower, daysLeft: 90 }, lower, brief);
    expect(await inspect(site.urlAs('a.test'))).toMatchObject({
      daysLeft: 3,
      firstToExpire: { subject: 'Brief' },
    });
  });

  it('sees a renewal at the next request', async () => {
    const site = await httpsTarget('a.test', { daysLeft: 2 });
    expect((await inspect(site.urlAs('a.test'))).daysLeft).toBe(2);
    site.serveCertificate(
      tlsIdentity(await issueCertificate('a.test', { issuer: root, daysLeft: 90 })),
    );
    expect((await inspect(site.urlAs('a.test'))).daysLeft).toBe(90);
  });
});

describe('a proxy', () => {
  async function proxyServer() {
    const asked: string[] = [];
    const server = createHttpServer().on('connect', (request, client) => {
      asked.push(request.url!);
      client.on('error', () => {});
      if (request.headers['proxy-authorization'] !== `Basic ${btoa('me:p@ss')}`) {
        return client.end('HTTP/1.1 407 No\r\n\r\n');
      }
      const upstream = connect(Number(request.url!.split(':')[1]), '127.0.0.1').on(
        'error',
        () => {},
      );
      client.write('HTTP/1.1 200 OK\r\n\r\n');
      client.pipe(upstream).pipe(client);
    });
    return { asked, url: new URL(`http://me:p%40ss@127.0.0.1:${await listening(server)}`) };
  }

  it('is given the checked address, and is passed by for its exceptions', async () => {
    const { asked, url } = await proxyServer();
    const proxy = { url, exceptions: ['direct.test'] };
    const [secure, plain] = [await httpsTarget('a.test'), await webTarget()];
    for (const target of [
      secure.urlAs('a.test'),
      plain.urlAs('indirect.test'),
      plain.urlAs('www.direct.test'),
    ]) {
      expect((await get(target, { proxy })).status).toBe(200);
    }
    expect(asked).toEqual([`127.0.0.1:${secure.port}`, `127.0.0.1:${plain.port}`]);
  });

  it('is blamed for its own refusal', async () => {
    const { url } = await proxyServer();
    url.password = 'wrong';
    await expect(get((await webTarget()).url, { proxy: { url, exceptions: [] } })).rejects.toThrow(
      /proxy.*407/,
    );
  });
});
