import { useServer } from '@parapet/testkit';
import { cliFor } from '@parapet/testkit/client-cli';
import { webTarget } from '@parapet/testkit/web-target-fixture';
import { expect, it } from 'vitest';

const server = useServer();

it('adds, edits, fetches and removes a source', async () => {
  const [cli, feed] = [
    cliFor(server.client),
    await webTarget({ behaviour: { body: 'a.example.com' } }),
  ];
  const add = ['source', 'add', feed.url, '--name', 'Feed', '--confidence', '80', '--tlp', 'green'];
  expect(await cli.json([...add, '--enable'])).toMatchObject({
    status: 'healthy',
    confidence: 0.8,
    lastLoad: { records: 1 },
  });
  expect(await cli.json(['source', 'edit', 'feed', '--no-tlp', '--every', '30'])).toMatchObject({
    tlp: null,
    confidence: 0.8,
    intervalMinutes: 30,
    format: null,
  });

  feed.respondWith({ status: 500 });
  await cli(['source', 'disable', 'feed']);
  expect(await cli(['source', 'enable', 'feed'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('500'),
  });
  expect(await cli(['source', 'rm', 'feed'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('forget all that it brought'),
  });
  expect(await cli(['source', 'rm', 'feed', '--yes'])).toMatchObject({ status: 0 });
});
