import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { api, DAY, HOUR, MINUTE } from '@parapet/core';
import { describeOnEachDatabase, ownServer, useServer } from '@parapet/testkit';
import { webTarget } from '@parapet/testkit/web-target-fixture';
import { describe, expect, it, vi } from 'vitest';
import { newTenant } from '../indicators/load.fixture';
import { SourceSchedule } from './source-schedule';
import { subscribe } from './sources.fixture';

const LIST = { body: 'a.example.com\nb.example.com\n' };
const BOTH = ['a.example.com', 'b.example.com'];
const feedOf = (behaviour) => webTarget({ behaviour });
const minutesUntil = ({ nextRunAt, lastAttemptAt }) =>
  Math.round((Date.parse(nextRunAt) - Date.parse(lastAttemptAt)) / MINUTE);

describeOnEachDatabase('a source', (database) => {
  const server = useServer({ database });

  it('is matched against the past, follows its list, and is forgotten when removed', async () => {
    const feed = await feedOf({ body: 'c.example.com' });
    const source = await subscribe(server, { url: feed.url, tlp: 'green', tags: ['partner'] });
    await source.see(['a.example.com']);
    feed.respondWith({ body: gzipSync(LIST.body), headers: { 'content-encoding': 'gzip' } });
    expect(await source.fetch()).toMatchObject({ status: 'healthy', lastLoad: { records: 2 } });
    expect(await source.list()).toMatchObject(
      BOTH.map((ioc) => ({ ioc, tlp: 'green', tags: ['partner'] })),
    );
    expect(await source.counts()).toEqual({ 'a.example.com': 1 });

    await source.client.call(api.sources.remove, { params: source.params });
    expect(await source.values()).toEqual([]);
    expect(await source.client.all(api.sources.list)).toEqual([]);
  });

  it('backs off, opens one alert at the third failure, and closes it on recovery', async () => {
    const feed = await feedOf({ status: 503 });
    const source = await subscribe(server, { url: feed.url });
    const second = await source.fetch();
    expect(await source.alerts()).toEqual([]);
    expect(
      [source.first, second, await source.fetch(), await source.fetch()].map(minutesUntil),
    ).toEqual([5, 10, 20, 40]);
    expect(await source.alerts()).toMatchObject([
      { title: 'The source Feed keeps failing', count: 2 },
    ]);
    feed.respondWith(LIST);
    expect(await source.fetch()).toMatchObject({ status: 'healthy', failures: 0, lastError: null });
    expect(await source.alerts()).toEqual([]);
  });
});

describe('fetching', () => {
  const server = useServer();
  const advance = (milliseconds) => {
    server.clock.advance(milliseconds);
    server.get(SourceSchedule).routine.wake();
  };

  it('does nothing while off, then asks on schedule whether anything has changed', async () => {
    const feed = await feedOf({ ...LIST, headers: { etag: '"1"', 'last-modified': 'then' } });
    const source = await subscribe(server, { url: feed.url, enabled: false });
    await expect(source.fetch()).rejects.toMatchObject({ status: 409 });
    expect(feed.requests).toEqual([]);

    const { lastLoad } = await source.edit({ enabled: true });
    feed.respondWith({ status: 304, body: '' });
    advance(HOUR);
    expect(await source.settled()).toMatchObject({ status: 'healthy', lastLoad });
    expect(feed.requests[1].headers).toMatchObject({
      'if-none-match': '"1"',
      'if-modified-since': 'then',
    });

    await source.edit({ enabled: false });
    advance(3 * HOUR);
    expect(await source.settled()).toMatchObject({ status: 'off', stale: true, nextRunAt: null });
    expect(await source.values()).toEqual(BOTH);
  });

  it('removes nothing when a fetch goes wrong, and says why', async () => {
    const feed = await feedOf(LIST);
    const source = await subscribe(server, { url: feed.url, timeoutSeconds: 1 });
    const packed = { 'content-encoding': 'gzip' };
    const cutOff = (_, response) =>
      response
        .writeHead(200, { 'content-length': 99 })
        .write('a.example.com\n', () => response.destroy());
    for (const [behaviour, cause] of [
      [{ status: 500 }, /has a fault \(500/],
      [{ status: 404 }, /nothing at that address/],
      [{ status: 206, body: 'a.example.com' }, /did not send the data/],
      [{ body: '' }, /is empty/],
      [{ body: '# Nothing today\n' }, /lists nothing/],
      [{ body: '\n<!DOCTYPE html>\n<p>Your address is\n203.0.113.5\n' }, /web page/],
      [
        {
          body: 'Sorry. Too many requests have come from 203.0.113.5 today, so please try again in a while.',
        },
        /nothing|no indicator/,
      ],
      [cutOff, /closed the connection/],
      [{ body: gzipSync(LIST.body).subarray(0, 25), headers: packed }, /cut short/],
      [{ headers: { 'content-length': 3e8 } }, /larger than/],
      [() => {}, /Timed out/],
    ]) {
      feed.respondWith(behaviour);
      const lastError = expect.stringMatching(cause);
      expect(await source.fetch()).toMatchObject({ status: 'failing', stale: true, lastError });
    }
    expect(await source.values()).toEqual(BOTH);
  });

  it.each([
    ['seconds', () => '7200'],
    ['a date', () => new Date(server.clock.iso(2 * HOUR)).toUTCString()],
  ])('waits for as long as Retry-After says in %s', async (_, wait) => {
    const feed = await feedOf({ status: 429, headers: { 'retry-after': wait() } });
    const source = await subscribe(server, { url: feed.url });
    expect(minutesUntil(source.first)).toBe(120);
    await expect(source.fetch()).rejects.toMatchObject({ status: 429 });
    await source.edit({ name: 'Renamed' });
    expect(feed.requests).toHaveLength(1);
  });

  it('renews the expiry of what is still listed', async () => {
    const source = await subscribe(server, { url: (await feedOf(LIST)).url, expiryDays: 1 });
    const expiry = async () => Date.parse((await source.list())[0].expiresAt);
    const before = await expiry();
    advance(DAY);
    await source.settled();
    expect((await expiry()) - before).toBe(DAY);
  });

  it('abandons a fetch that is under way when its source is removed', async () => {
    const feed = await feedOf(() => {});
    const { client } = await newTenant(server);
    const { id } = await client.call(api.sources.create, {
      body: { url: feed.url, enabled: true },
    });
    await vi.waitUntil(() => feed.requests.length > 0, 5000);
    await client.call(api.sources.remove, { params: { id } });
    await expect.poll(() => feed.openConnections).toBe(0);
  });

  it('keeps a key out of replies and the audit trail, and from following an edit', async () => {
    const key = 'k3y-0123456789/abcdef';
    const [feed, other] = [await feedOf({ body: `${key} is not valid` }), await feedOf(LIST)];
    const source = await subscribe(server, { url: `${feed.url}{key}/list`, key, format: 'stix' });
    expect(feed.requests[0].path).toBe(`/${encodeURIComponent(key)}/list`);
    expect(source.first).toMatchObject({
      hasKey: true,
      lastError: expect.stringContaining('[key]'),
    });
    const { client } = source;
    const told = [source.first, await client.all(api.audit.list), await client.all(api.jobs.list)];
    expect(JSON.stringify(told)).not.toContain('k3y-0');

    await expect(source.edit({ url: other.url })).rejects.toThrow('Give it again');
    feed.respondWith({ status: 302, headers: { location: other.url } });
    await source.edit({ url: feed.url, key, format: null });
    expect(feed.requests.at(-1).headers.authorization).toBe(`Bearer ${key}`);
    expect(other.requests.map(({ headers }) => headers.authorization)).toEqual([undefined]);
  });

  it('lets only the operator share a source, or see where a shared one is', async () => {
    const body = {
      url: (await feedOf({ body: 'shared.example.com' })).url,
      shared: true,
      enabled: true,
    };
    const { client, list } = await newTenant(server);
    await expect(client.call(api.sources.create, { body })).rejects.toMatchObject({ status: 403 });
    const params = { id: (await server.client.call(api.sources.create, { body })).id };
    await expect.poll(list, { timeout: 10_000 }).toMatchObject([{ ioc: 'shared.example.com' }]);
    expect(await client.call(api.sources.get, { params })).toMatchObject({
      editable: false,
      url: null,
    });
    await expect(client.call(api.sources.remove, { params })).rejects.toMatchObject({
      status: 403,
    });
    await server.client.call(api.sources.remove, { params });
    expect(await list()).toEqual([]);
  });
});

it('takes up a fetch again after a restart, and leaves no file behind', async () => {
  const server = await ownServer();
  const feed = await feedOf(LIST);
  const source = await subscribe(server, { url: feed.url });
  feed.respondWith((_, response) => response.write('half.example.com\n'));
  await source.client.call(api.sources.fetch, { params: source.params });
  await vi.waitUntil(() => feed.requests.length > 1, 5000);
  feed.respondWith({ body: 'whole.example.com' });
  await server.stop();
  mkdirSync(join(server.dataDir, 'staging', 'source-left-by-a-crash'), { recursive: true });
  await server.start();
  expect(await source.settled()).toMatchObject({ status: 'healthy' });
  expect(await source.values()).toEqual(['whole.example.com']);
  expect(
    readdirSync(join(server.dataDir, 'staging')).filter((name) => name.startsWith('source')),
  ).toEqual([]);
});
