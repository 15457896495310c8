import { followImport } from '@parapet/api-client';
import { api } from '@parapet/core';
import { startProgram } from '@parapet/testkit/program';
import { webTarget } from '@parapet/testkit/web-target-fixture';
import { expect, it, onTestFinished } from 'vitest';

const LINES = 200_000;

const accessLog = Array.from(
  { length: LINES },
  (_, n) => `203.0.113.${n % 100} - - [01/Jan/2026:00:00:00 +0000] "GET /${n} HTTP/1.1" 200 1\n`,
).join('');

it('loses nothing acknowledged to a kill, finishes the import whole and resumes checks', async () => {
  let server = await startProgram();
  onTestFinished(() => server.stop());
  const { client } = server;
  const upload = (name, text) =>
    client.call(api.imports.create, { query: { name }, file: Buffer.from(text) });

  // This site never answers, so its check is under way when the server dies.
  const target = await webTarget({ behaviour: () => {} });
  const site = await client.call(api.websites.create, { body: { name: 'Shop', url: target.url } });
  await expect.poll(() => target.requests.length).toBeGreaterThan(0);
  await followImport(client, await upload('bad.txt', '203.0.113.7\n'));
  const { token } = await client.call(api.tokens.create, { body: { role: 'viewer' } });
  const started = await upload('access.log', accessLog);
  const state = () => client.call(api.imports.get, { params: { id: started.id } });
  await expect.poll(async () => (await state()).progress).toBeGreaterThan(0);

  await server.kill('SIGKILL');
  target.respondWith({ status: 200 });
  server = await startProgram({ dataDir: server.dataDir, port: server.port });

  expect(await followImport(client, started)).toMatchObject({ status: 'done', records: LINES });
  const viewer = client.with({ token });
  expect((await viewer.page(api.events.list)).total).toBe(LINES);
  expect(await viewer.all(api.alerts.list)).toMatchObject([{ count: LINES / 100 }]);
  await expect
    .poll(() => viewer.call(api.websites.get, { params: { id: site.id } }))
    .toMatchObject({ status: 'active', statusCode: 200 });
}, 120_000);
