import { readdirSync, readFileSync } from 'node:fs';
import { describeWithCorpus, useServer } from '@parapet/testkit';
import { webTarget } from '@parapet/testkit/web-target-fixture';
import { expect, it } from 'vitest';
import { subscribe } from '../sources.fixture';

const server = useServer();
const uuid = (serial) => `00000000-0000-4000-8000-${String(serial).padStart(12, '0')}`;

const serveFolder = (files) =>
  webTarget({
    behaviour: ({ url }, response) => response.writeHead(files[url] ? 200 : 404).end(files[url]),
  });

function publish(files, serial, timestamp, attribute) {
  const manifest = JSON.parse(files['/manifest.json'] ?? '{}');
  manifest[uuid(serial)] = { info: 'Event', timestamp: String(timestamp) };
  files['/manifest.json'] = JSON.stringify(manifest);
  const Attribute = [{ uuid: uuid(100 + serial), type: 'domain', to_ids: true, ...attribute }];
  files[`/${uuid(serial)}.json`] = JSON.stringify({
    Event: { uuid: uuid(serial), info: 'Event', Attribute },
  });
}

it('fetches only the events that have changed, and none whose key is no uuid', async () => {
  const files = { '/manifest.json': '{"../secret":{"timestamp":"1"}}' };
  publish(files, 1, 10, { value: 'a.example.com' });
  publish(files, 2, 10, { value: 'b.example.com', to_ids: false });
  const feed = await serveFolder(files);
  const source = await subscribe(server, { url: `${feed.url}manifest.json` });
  expect(await source.list()).toMatchObject([{ status: 'active' }, { status: 'context' }]);
  expect(feed.requests.splice(0)).toHaveLength(3);

  publish(files, 1, 11, { value: 'a.example.com', deleted: true });
  await source.fetch();
  expect(feed.requests.map(({ path }) => path)).toEqual(['/manifest.json', `/${uuid(1)}.json`]);
  await source.edit({ alertOnContext: true });
  expect(await source.list()).toMatchObject([{ ioc: 'b.example.com', status: 'active' }]);

  files['/manifest.json'] = '{}';
  expect((await source.fetch()).lastError).toContain('lists no events');
  expect(await source.values()).toEqual(['b.example.com']);
});

it('loads the others when an event is damaged or missing, and tries those again', async () => {
  const files = {};
  for (const serial of [1, 2, 3, 4]) publish(files, serial, 10, { value: `${serial}.example.com` });
  const whole = { ...files };
  files[`/${uuid(2)}.json`] = '{"Event":{"uuid"';
  delete files[`/${uuid(3)}.json`];
  const feed = await serveFolder(files);
  const source = await subscribe(server, { kind: 'misp', url: feed.url });
  expect(source.first.lastError).toContain('2 of 4 events could not be read');
  expect(await source.values()).toEqual(['1.example.com', '4.example.com']);

  Object.assign(files, whole);
  feed.requests.length = 0;
  expect(await source.fetch()).toMatchObject({ status: 'healthy' });
  expect(feed.requests).toHaveLength(3);
  expect(await source.values()).toHaveLength(4);
});

describeWithCorpus('a published MISP feed', (pathOf) => {
  it('gives what importing its events gives', async () => {
    const names = readdirSync(pathOf('intel/misp-feed'));
    const files = Object.fromEntries(
      names.map((name) => [`/${name}`, readFileSync(pathOf(`intel/misp-feed/${name}`), 'utf8')]),
    );
    const source = await subscribe(server, { kind: 'misp', url: (await serveFolder(files)).url });
    const fetched = await source.list();
    expect(source.first.status).toBe('healthy');
    expect(fetched.length).toBeGreaterThan(50);
    for (const name of names.filter((one) => one !== 'manifest.json'))
      await source.bring(name, files[`/${name}`]);
    expect(await source.values()).toEqual(fetched.map(({ ioc }) => ioc));
  });
});
