import { subscribe } from '@parapet/api-client';
import { createClient } from '@parapet/api-client/node';
import { api, VERSION_HEADER } from '@parapet/core';
import { importText, runCli, scratchFolder, useServer } from '@parapet/testkit';
import {
  issueAuthority,
  issueCertificate,
  tlsIdentity,
} from '@parapet/testkit/web-target-certificates';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { createServer as createTlsServer } from 'node:tls';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { version } from '../../../../package.json';

const server = useServer();
const authority = await issueAuthority('Larkspur');

async function portOf(listener) {
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void listener.close());
  return listener.address().port;
}

const relay = (socket, port) => pipeline(socket, connect(port, '127.0.0.1'), socket, () => {});

/** TLS before the server, under a name that the authority vouches for. */
async function secureFront(name) {
  const identity = tlsIdentity(await issueCertificate(name, { issuer: authority }));
  return portOf(createTlsServer(identity, (socket) => relay(socket, new URL(server.url).port)));
}

describe('with a private authority', () => {
  it('advises --ca, and keeps the file with a named server', async () => {
    const url = `https://127.0.0.1:${await secureFront('127.0.0.1')}`;
    const cwd = scratchFolder();
    writeFileSync(join(cwd, 'ca.pem'), authority.pem);
    const env = { XDG_CONFIG_HOME: cwd, PARAPET_TOKEN: server.client.options.token };
    expect(await runCli(['whoami', '--server', url], { env })).toMatchObject({
      status: 3,
      stderr: expect.stringContaining('--ca FILE'),
    });
    await runCli(['server', 'add', 'prod', url, '--ca', 'ca.pem'], { env, cwd });
    expect(await runCli(['whoami'], { env })).toMatchObject({ status: 0, stderr: '' });
  });

  it('still holds the server to its name, on the live connection too', async () => {
    const { token } = server.client.options;
    const clientFor = async (name) =>
      createClient({
        server: `https://127.0.0.1:${await secureFront(name)}`,
        token,
        ca: authority.pem,
      });
    (await subscribe(await clientFor('127.0.0.1'))).close();
    await expect(subscribe(await clientFor('other.localhost'))).rejects.toMatchObject({
      code: 'ERR_TLS_CERT_ALTNAME_INVALID',
    });
  });
});

describe('through a proxy', () => {
  const NAME = 'soc.localhost';

  /** Whatever it is asked for, it leads to the test's own server. */
  async function behindProxy(credentials, certified = NAME) {
    const front = await secureFront(certified);
    const asked = [];
    const proxy = createServer().on('connect', ({ url, headers }, socket) => {
      if (headers['proxy-authorization'] !== `Basic ${btoa('ada:p@ss')}`)
        return socket.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n');
      asked.push(url);
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      relay(socket, front);
    });
    vi.stubEnv('https_proxy', `http://${credentials}@127.0.0.1:${await portOf(proxy)}`);
    vi.stubEnv('no_proxy', 'other.localhost');
    onTestFinished(() => void vi.unstubAllEnvs());
    const { token } = server.client.options;
    const address = `${NAME}:${front}`;
    const client = createClient({ server: `https://${address}`, token, ca: authority.pem });
    return { client, asked, address };
  }

  it('tunnels calls, uploads and the live connection', async () => {
    const { client, asked, address } = await behindProxy('ada:p%40ss');
    const pushes = await subscribe(client, { types: ['import_finished'] });
    expect(asked).toEqual([address]);
    expect(await importText(client, 'bad.txt', '203.0.113.7\n')).toMatchObject({ records: 1 });
    expect(asked.length).toBeGreaterThan(1);
    const { value } = await pushes[Symbol.asyncIterator]().next();
    pushes.close();
    expect(value).toMatchObject({ data: { file: 'bad.txt' } });
  });

  it('names a proxy that refuses, but not its password', async () => {
    const { client } = await behindProxy('ada:wrong');
    await expect(subscribe(client)).rejects.toThrow(
      /\(through the proxy 127\.0\.0\.1:\d+: it refused, with status 407\)$/,
    );
  });

  it("does not take another name's certificate from inside the tunnel", async () => {
    const { client } = await behindProxy('ada:p%40ss', 'other.localhost');
    await expect(subscribe(client)).rejects.toThrow(/certificate|altnames|Secure Proxy/i);
  });
});

describe('with a server of another version', () => {
  async function runAgainst(claimed, args) {
    const front = createServer((incoming, outgoing) => {
      const { url, method, headers } = incoming;
      const passed = request(server.url + url, { method, headers }, (reply) => {
        outgoing.writeHead(reply.statusCode, { ...reply.headers, [VERSION_HEADER]: claimed });
        reply.pipe(outgoing);
      });
      incoming.pipe(passed);
    });
    const PARAPET_SERVER = `http://127.0.0.1:${await portOf(front)}`;
    return runCli(args, { env: { PARAPET_SERVER, PARAPET_TOKEN: server.client.options.token } });
  }

  it('hears the version with each answer', async () => {
    const onVersion = vi.fn();
    await server.client.with({ onVersion }).call(api.system.health);
    expect(onVersion.mock.calls).toEqual([[version]]);
  });

  it('warns once of another series, and leaves the answer as it is', async () => {
    const { status, stdout, stderr } = await runAgainst('0.0.9', ['watch', 'list', '--json']);
    expect({ status, stdout }).toEqual({ status: 0, stdout: '[]\n' });
    expect(stderr).toMatch(/^warning: The server is Parapet 0\.0\.9 .* Upgrade the server\..*\n$/);
  });

  it('speaks of another patch only as the possible cause of a refusal', async () => {
    const patched = version.replace(/\d+$/, '99');
    const { stderr } = await runAgainst(patched, ['alert', 'show', 'absent']);
    expect(stderr).toMatch(/^error: .*\nThe server is Parapet .*may be the cause\.\n$/);
  });
});
