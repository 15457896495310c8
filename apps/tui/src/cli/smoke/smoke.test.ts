import { api } from '@parapet/core';
import { launch, scratchFolder, useServer } from '@parapet/testkit';
import { cliFor } from '@parapet/testkit/client-cli';
import { freePort } from '@parapet/testkit/free-port';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { expect, it, onTestFinished } from 'vitest';

const server = useServer();

/** A reverse proxy in front of the server, which answers one path with an error of its own. */
async function proxyBreaking(path) {
  const target = { host: '127.0.0.1', port: Number(new URL(server.url).port) };
  const proxy = createServer((incoming, outgoing) => {
    const { url, method, headers } = incoming;
    if (url.split('?')[0] === path) return void outgoing.writeHead(502).end('<b>Bad & gone</b>');
    incoming.pipe(
      request({ ...target, path: url, method, headers }, (reply) =>
        reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers)),
      ),
    );
  });
  proxy.on('upgrade', ({ url, headers }, socket) => {
    if (url === path) return void socket.destroy();
    const upstream = connect(target);
    const lines = Object.entries(headers).map((header) => `${header.join(': ')}\r\n`);
    upstream.write(`GET ${url} HTTP/1.1\r\n${lines.join('')}\r\n`);
    pipeline(socket, upstream, socket, () => {});
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void proxy.close());
  return `http://127.0.0.1:${proxy.address().port}`;
}

async function smoke(changes = {}, ...more) {
  const report = join(scratchFolder(), 'reports', 'smoke.xml');
  const cli = cliFor(server.client.with(changes));
  const { status, stdout } = await cli(['smoke', '--json', '--junit', report, ...more]);
  const { ok, checks } = JSON.parse(stdout);
  const failed = checks.filter((check) => !check.ok).map(({ name }) => name);
  return { status, ok, checks, failed, junit: readFileSync(report, 'utf8') };
}

it('passes on a working server, and changes nothing', async () => {
  const before = await server.client.all(api.audit.list);
  const { checks, junit, ...outcome } = await smoke();
  expect(outcome).toEqual({ status: 0, ok: true, failed: [] });
  expect(checks.map(({ name }) => name).join()).toMatch(/health,access,.*jobs.*list .*websocket/);
  expect(junit).toContain(`tests="${checks.length}" failures="0"`);
  expect(await server.client.all(api.audit.list)).toEqual(before);
});

it('fails when only the live connection is broken', async () => {
  const outcome = await smoke({ server: await proxyBreaking('/ws') });
  expect(outcome).toMatchObject({ status: 1, ok: false, failed: ['websocket'] });
});

it('fails when only one list is broken, and says so in well-formed JUnit', async () => {
  const { path } = api.websites.list;
  const outcome = await smoke({ server: await proxyBreaking(path) });
  expect(outcome).toMatchObject({ status: 1, ok: false, failed: [`list ${path}`] });
  expect(outcome.junit).toContain('<failure message="502: &#60;b&#62;Bad &#38; gone');
});

it('waits for a server that is starting', async () => {
  const { server: PARAPET_SERVER, token: PARAPET_TOKEN } = server.client.options;
  await server.stop();
  const { child, result } = launch(['smoke', '--wait', '60'], {
    env: { PARAPET_SERVER, PARAPET_TOKEN },
  });
  await once(child.stderr, 'data');
  await server.start();
  expect((await result).status).toBe(0);
});

it('gives up waiting with 3, and still writes its report', async () => {
  const absent = await smoke({ server: `http://127.0.0.1:${await freePort()}` }, '--wait', '1');
  expect(absent).toMatchObject({ status: 3, junit: expect.stringContaining('failures="1"') });
});

it('tells a server that is absent from one that refuses the token', async () => {
  const absent = await smoke({ server: `http://127.0.0.1:${await freePort()}` });
  expect(absent).toMatchObject({ status: 3, failed: ['health'] });
  expect(await smoke({ token: 'wrong' })).toMatchObject({ status: 4, failed: ['access'] });
});
