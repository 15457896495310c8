import { once } from 'node:events';
import { mkdirSync, readFileSync } from 'node:fs';
import { followImport } from '@parapet/api-client';
import { api, HOUR } from '@parapet/core';
import { describeWithCorpus, ownServer, useServer } from '@parapet/testkit';
import { beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { Log } from '../../platform/config/log';
import { Config } from '../../platform/config/config';
import { EventStore } from '../../platform/event-store/event-store';
import { stagingFolder } from '../../platform/event-store/event-writer';
import { stageEvents } from '../../platform/event-store/stage-events';

const server = useServer();

async function importInto(client, name: string, content: string | Buffer) {
  const file = Buffer.from(content);
  const started = await client.call(api.imports.create, { query: { name }, file });
  expect(await followImport(client, started)).toMatchObject({ status: 'done', skipped: 0 });
}

async function holding(name: string, content: string | Buffer) {
  const { client } = await server.newOrganisation();
  await importInto(client, name, content);
  return client;
}

const jsonLines = (records: object[]) =>
  records.map((each) => `${JSON.stringify(each)}\n`).join('');
const hunt = (client, query: object) => client.page(api.events.list, { query });

describe('a hunt', () => {
  const FIRST =
    '{"@timestamp":"2025-03-01T10:00:00.000002Z","n":"a","source":{"ip":"203.0.113.7"},"flow_id":9007199254740993,"tags":["x","y"]}';
  let client;
  const names = async (query: object) =>
    (await hunt(client, query)).items.map(({ n }) => n).join('');

  beforeAll(async () => {
    const others = jsonLines([
      { '@timestamp': '2025-03-01T10:00:00.000001Z', n: 'b', flow_id: '9007199254740992' },
      { '@timestamp': '2025-03-02T00:00:00Z', n: 'c', 'source.ip': '203.0.114.7' },
      { '@timestamp': new Date(server.clock.now().getTime() - HOUR), n: 'd' },
    ]);
    client = await holding('app.jsonl', `${FIRST}\n${others}`);
  });

  it('covers all time, newest first to the microsecond', async () => {
    expect(await names({})).toBe('dcab');
  });

  it('returns flat events with their own fields and their original text', async () => {
    const { items, total } = await hunt(client, { q: 'source.ip:203.0.113.0/24' });
    expect(total).toBe(1);
    expect(items[0]).toMatchObject({
      '@timestamp': '2025-03-01T10:00:00.000002Z',
      'source.ip': '203.0.113.7',
      flow_id: '9007199254740993',
      tags: ['x', 'y'],
      'event.original': FIRST,
    });
  });

  it('tells apart 64-bit integers that a double would not', async () => {
    expect(await names({ q: 'flow_id:9007199254740993' })).toBe('a');
    expect(await names({ q: 'flow_id < 9007199254740993' })).toBe('b');
  });

  it('finds an event by its id', async () => {
    const [event] = (await hunt(client, { q: 'n:c' })).items;
    expect(await names({ q: `event.id:"${event['event.id']}"` })).toBe('c');
  });

  it('runs from since up to, but not including, until', async () => {
    expect(await names({ since: '2025-03-01T10:00:00.000002Z', until: '2025-03-02' })).toBe('a');
    expect(await names({ since: '2h' })).toBe('d');
    expect(await names({ since: '2h', q: 'n:a or n:d' })).toBe('d');
    expect(await names({ since: '30m' })).toBe('');
  });

  it('pages in any order, with the whole total on each page', async () => {
    const first = await hunt(client, { sort: 'n', limit: 3 });
    const second = await hunt(client, { sort: 'n', limit: 3, cursor: first.next });
    expect([...first.items, ...second.items].map(({ n }) => n).join('')).toBe('abcd');
    expect([first.total, second.total, second.next]).toEqual([4, 4, null]);
  });

  it('pages through a pasted list of several hundred values', async () => {
    const addresses = Array.from({ length: 400 }, (_, index) => `"2001:db8::${index}"`);
    const q = `not source.ip:(${addresses.join(' or ')} or 203.0.113.7)`;
    const events = await client.all(api.events.list, { query: { q, limit: 2 } });
    expect(events.map(({ n }) => n)).toEqual(['d', 'c', 'b']);
  });

  it('keeps what looks like SQL as text, in values, fields and the order', async () => {
    const text = `"x') OR TRUE --"`;
    expect(await names({ q: `${text} or n:${text} or ${text}:* or n:b`, sort: text })).toBe('b');
  });

  it('points at the place where a query stops making sense', async () => {
    await expect(hunt(client, { q: 'n:a and source.ip:203.0.113.0/33' })).rejects.toMatchObject({
      status: 400,
      code: 'invalid_query',
      problem: { position: 18, message: expect.stringContaining('203.0.113.0/33') },
    });
  });

  it.each([
    ['since', { since: 'last week' }],
    ['until', { until: '2025-02-30' }],
    ['until', { since: '1h', until: '2h' }],
    ['limit', { limit: 10_001 }],
    ['cursor', { cursor: 'nonsense' }],
    ['sort', { sort: '-' }],
    ['q', { q: 'not n:z '.repeat(51) }],
  ])('names %s when it is at fault', async (name, query) => {
    const refusal = await hunt(client, query).catch((error) => error);
    expect([refusal.status, Object.keys(refusal.errors)]).toEqual([400, [name]]);
  });

  it("sees only its own organisation's events, unless it may see all and asks to", async () => {
    const other = await holding('app.jsonl', `${FIRST}\n`);
    const q = 'flow_id:9007199254740993';
    expect((await hunt(other, {})).total).toBe(1);
    expect((await hunt(server.client, { q })).total).toBe(0);
    expect((await hunt(other.with({ organisation: '*' }), { q })).total).toBe(1);
    expect((await hunt(server.client.with({ organisation: '*' }), { q })).total).toBe(2);
  });

  it('does not see a batch that is stored but not committed', async () => {
    const fields = { '@timestamp': '2025-03-01T10:00:00Z', 'event.dataset': 'uncommitted' };
    const store = server.get(EventStore);
    const folder = stagingFolder(server.get(Config));
    mkdirSync(folder, { recursive: true });
    await store.append({ id: 'loose', stream: 'loose', ingestedAt: new Date() }, (append) =>
      stageEvents([[{ fields, original: '', originalIsFlatJson: false }]], folder, append),
    );
    expect(await store.totals(['loose'])).toMatchObject({ events: 1 });
    const everywhere = server.client.with({ organisation: '*' });
    expect((await hunt(everywhere, { q: 'event.dataset:uncommitted' })).total).toBe(0);
  });
});

describe('what goes with a hunt', () => {
  const record = (n: string, second: number, host = 'web') => ({
    '@timestamp': `2025-03-01T10:00:0${second}.000Z`,
    'host.name': host,
    n,
  });
  const names = (events) => events.map(({ n }) => n).join('');
  let client;
  const save = async (query: object) =>
    await client.send('GET', `${api.hunts.export.path}?${new URLSearchParams(query)}`);

  beforeAll(async () => {
    const records = [record('a', 0), record('b', 3), record('c', 3, 'db'), record('=d', 3)];
    client = await holding('one.jsonl', jsonLines(records));
    await importInto(client, 'two.jsonl', jsonLines([record('x', 2), record('y', 4, 'db')]));
  });

  it('gives rows in place of events, counts the rows, and sorts by their columns only', async () => {
    const q = '* | stats count by host.name';
    expect(await hunt(client, { q, sort: 'count', limit: 1 })).toMatchObject({
      items: [{ 'host.name': 'db', count: 2 }],
      total: 2,
    });
    await expect(hunt(client, { q, sort: 'n' })).rejects.toThrow('one of host.name, count');
  });

  it('draws a histogram of the events before any pipe, with its empty bars', async () => {
    const counts = async (query: object) =>
      (await client.call(api.hunts.histogram, { query })).bars.map(({ count }) => count);
    expect(await counts({ q: '* | head 1' })).toEqual([1, 0, 1, 3, 1]);
    expect(await counts({ since: '2025-03-01T10:00:03Z', until: '2025-03-01T10:00:06Z' })).toEqual([
      3, 1, 0,
    ]);
    expect(await counts({ q: 'n:absent' })).toEqual([]);
    expect((await counts({ since: '0001-01-01' })).reduce((sum, count) => sum + count)).toBe(6);
  });

  it("finds an event's neighbours, within one second too, for its owner alone", async () => {
    const [{ 'event.id': event }] = (await hunt(client, { q: 'n:b' })).items;
    const around = async (same: string, who = client) => {
      const { before, after } = await who.call(api.hunts.surroundings, { query: { event, same } });
      return [names(before), names(after)];
    };
    expect(await around('stream')).toEqual(['a', 'c=d']);
    expect(await around('host')).toEqual(['ax', '=d']);
    await expect(around('stream', server.client)).rejects.toMatchObject({ status: 404 });
  });

  it('exports inert CSV and JSON Lines, and audits it', async () => {
    const csv = await save({ q: 'n:"=d"', columns: 'n,absent' });
    expect(csv.text).toMatch(/"n","absent"\r\n"'=d",""\r\n$/);
    const rows = await save({ q: '| top 1 host.name', format: 'jsonl' });
    expect(rows.text).toBe('{"host.name":"web","count":4}\n');
    expect((await save({ q: '| top' })).status).toBe(400);
    const trail = await client.all(api.audit.list, { query: { q: 'action:list.export' } });
    expect(trail.map(({ details }) => details.q)).toEqual(['| top 1 host.name', 'n:"=d"']);
  });

  it('exports more than a page, each event once and in order', async () => {
    const many = Array.from({ length: 4500 }, (_, n) => ({ ...record('', 9), n }));
    await importInto(client, 'many.jsonl', jsonLines(many));
    const { text } = await save({ q: 'n >= 0', format: 'jsonl', columns: 'n', sort: '@timestamp' });
    expect(text).toBe(jsonLines(many.map(({ n }) => ({ n }))));
  });

  it('tails what is stored from now on, once each, however old its time', async () => {
    let cursor;
    async function next() {
      const body = { q: 'host.name:web', cursor, limit: 2 };
      const tail = await client.call(api.hunts.tail, { body });
      cursor = tail.cursor;
      return [names(tail.events), tail.waiting];
    }
    expect(await next()).toEqual(['', 0]);
    const fresh = [record('p', 1), record('q', 1, 'db'), record('r', 1), record('s', 1)];
    await importInto(client, 'three.jsonl', jsonLines(fresh));
    expect(await next()).toEqual(['pr', 1]);
    await importInto(client, 'three.jsonl', jsonLines([...fresh, record('t', 0)]));
    expect([await next(), await next(), await next()]).toEqual([
      ['s', 0],
      ['t', 0],
      ['', 0],
    ]);
    await expect(client.call(api.hunts.tail, { body: { q: 'a | head' } })).rejects.toMatchObject({
      problem: { position: 2 },
    });
  });
});

it('stops a hunt at the time limit, and says what to do', async () => {
  const { client } = await ownServer({ env: { PARAPET_HUNT_SECONDS: '0.05' } });
  const record = { '@timestamp': '2025-03-01T10:00:00Z', sizes: Array(1000).fill(1) };
  await importInto(client, 'sizes.jsonl', jsonLines(Array(300).fill(record)));
  const q = Array.from({ length: 40 }, (_, index) => `not sizes < -${index}`).join(' ');
  await expect(hunt(client, { q })).rejects.toMatchObject({
    status: 503,
    code: 'hunt_timed_out',
    message: expect.stringContaining('stopped after 50 ms. Narrow it'),
  });
});

it('stops a hunt whose caller has gone', async () => {
  const search = vi
    .spyOn(server.get(EventStore), 'search')
    .mockImplementation(async (_, { signal }) => {
      await once(signal, 'abort');
      throw signal.reason;
    });
  onTestFinished(() => search.mockRestore());
  const caller = new AbortController();
  const hunting = server.client.page(api.events.list, { signal: caller.signal });
  await expect.poll(() => search.mock.calls.length).toBe(1);
  caller.abort();
  await expect(hunting).rejects.toThrow(/abort/i);
  await expect.poll(() => search.mock.calls[0][1].signal.reason?.name).toBe('AbortError');
});

it('takes work that was called off for no fault of the server', async () => {
  const search = vi.spyOn(server.get(EventStore), 'search');
  onTestFinished(() => search.mockRestore());
  search.mockRejectedValue(AbortSignal.abort().reason);
  await expect(hunt(server.client, {})).rejects.toMatchObject({ status: 503, code: 'interrupted' });
});

it('logs no error for a hunt that the end of the server cut off', async () => {
  const logged = vi.spyOn(server.get(Log), 'error');
  let fail;
  vi.spyOn(server.get(EventStore), 'search').mockImplementation(
    () => new Promise((_, reject) => (fail = reject)),
  );
  const cutOff = hunt(server.client, {}).catch((error) => error);
  await expect.poll(() => fail).toBeDefined();
  await server.restart();
  fail(new Error('database is not open'));
  expect(await cutOff).toBeInstanceOf(Error);
  await hunt(server.client, {});
  expect(logged).not.toHaveBeenCalled();
});

describeWithCorpus("hunts in a real web server's log", (pathOf) => {
  let client, expected, lines: string[];
  const total = async (q: string) => (await hunt(client, { q, limit: 1 })).total;

  beforeAll(async () => {
    const log = readFileSync(pathOf('logs/apache-access.log'), 'utf8');
    const { files } = JSON.parse(readFileSync(pathOf('logs/expected.json'), 'utf8'));
    expected = files['apache-access.log'];
    lines = log.trimEnd().split('\n');
    client = await holding('access.log', log);
  });

  it.each([
    ['http.response.status_code', 'status'],
    ['http.request.method', 'methods'],
  ])('counts each %s as the reference does', async (field, counts) => {
    const found = {};
    for (const value of Object.keys(expected[counts]))
      found[value] = await total(`${field}:${value}`);
    expect(found).toEqual(expected[counts]);
  });

  it('gives all ten thousand events in one page, in order of time', async () => {
    const { items, next } = await hunt(client, { limit: 10_000, sort: '@timestamp' });
    const times = items.map((event) => Date.parse(event['@timestamp']));
    const sizes = items.map((event) => event['http.response.body.bytes'] ?? 0);
    expect([items.length, next]).toEqual([expected.records, null]);
    expect(times).toEqual(times.toSorted((a, b) => a - b));
    expect([times[0], times.at(-1)]).toEqual([expected.earliest, expected.latest].map(Date.parse));
    expect(sizes.reduce((sum, size) => sum + size)).toBe(expected.responseBytes);
  });

  it('gives each line once when paging by a field with many ties', async () => {
    const query = { sort: '-source.ip', limit: 1500 };
    const events = await client.all(api.events.list, { query });
    expect(events.map((event) => event['event.original']).sort()).toEqual(lines.toSorted());
    expect(new Set(events.map((event) => event['source.ip'])).size).toBe(
      expected.distinctClientFields,
    );
  });

  it.each([
    ['googlebot', /googlebot/i],
    ['"Mac OS X" and not firefox', /^(?!.*firefox).*mac os x/i],
    ['source.ip:66.249.0.0/16', /^66\.249\./],
    ['url.path:*.png', /^[^"]*"\w+ [^ ?]*\.png[ ?]/i],
    ['http.response.body.bytes >= 1000000', /^[^"]*"[^"]*" \d+ \d{7,} /],
    ['@timestamp:2015-05-18', /\[18\/May\/2015/],
  ])('finds for %s what a search of the text does', async (q, inLine) => {
    const count = lines.filter((line) => inLine.test(line)).length;
    expect(count).toBeGreaterThan(0);
    expect(await total(q)).toBe(count);
  });
});
