import { ApiError, subscribe } from '@parapet/api-client';
import { api } from '@parapet/core';
import { importText, runCli, scratchFolder, useServer } from '@parapet/testkit';
import { clientExample } from '@parapet/testkit/client-example';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';

const server = useServer();

const REQUEST = '203.0.113.7 - - [25/Dec/2026:10:00:00 +0000] "GET / HTTP/1.1" 200 512 "-" "curl"';

it("runs the manual's example, in a project that has Parapet installed", async () => {
  const cwd = scratchFolder();
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(
    fileURLToPath(new URL('../../../..', import.meta.url)),
    join(cwd, 'node_modules/parapet'),
  );
  const program = join(cwd, 'example.mjs');
  writeFileSync(program, clientExample());
  writeFileSync(join(cwd, 'access.log'), `${REQUEST}\n`);
  const { client } = await server.newOrganisation();
  await importText(client, 'bad.txt', '203.0.113.7\n');
  const runWith = (PARAPET_TOKEN) =>
    runCli([], { program, cwd, env: { PARAPET_SERVER: server.url, PARAPET_TOKEN } });

  expect(await runWith(client.options.token)).toEqual({
    status: 0,
    stdout: expect.stringMatching(/^Records: 1\nOpened: .*203\.0\.113\.7.*\nUnclosed: \w+ \S+\n$/),
    stderr: '',
  });
  expect(await runWith('wrong')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^Refused \(401 /),
  });
});

it('ends a subscription quietly when its signal aborts', async () => {
  const stop = new AbortController();
  const heard = [];
  for await (const { type } of await subscribe(server.client, { signal: stop.signal })) {
    heard.push(type);
    setTimeout(() => stop.abort());
  }
  expect(heard[0]).toBe('metrics_updated');
});

it('marks the gap of a restart, and throws once the token is revoked', async () => {
  const { id, token } = await server.client.call(api.tokens.create, { body: { role: 'viewer' } });
  const subscription = await subscribe(server.client.with({ token }), { types: [], retryMs: 50 });
  const pushes = subscription[Symbol.asyncIterator]();
  await server.restart();
  expect((await pushes.next()).value).toEqual({
    type: 'gap',
    data: { cause: 'reconnected' },
    receivedAt: expect.any(Date),
  });
  await server.client.call(api.tokens.revoke, { params: { id } });
  await expect(pushes.next()).rejects.toBeInstanceOf(ApiError);
});
