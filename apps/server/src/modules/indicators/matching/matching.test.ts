import { api } from '@parapet/core';
import { describeOnEachDatabase, useServer } from '@parapet/testkit';
import { expect, it } from 'vitest';
import { Database } from '../../../platform/database/database';
import { SYSTEM_SCOPE } from '../../../platform/database/scope';
import { BatchDetectors } from '../../../platform/event-store/batch-detectors';
import { ClaimRow } from '../indicator.entity';
import { loadIntel, newTenant } from '../load.fixture';

const request = (address: string, second = 0) =>
  `${address} - - [01/Jan/2026:10:00:0${second} +0000] "GET /login HTTP/1.1" 200 5 "-" "curl/8"`;
const lines = (...all: string[]) => `${all.join('\n')}\n`;
const jsonLines = (...records: object[]) =>
  lines(...records.map((record) => JSON.stringify({ time: '2026-01-01T10:00:00Z', ...record })));

const LOG = lines(request('203.0.113.7'), request('203.0.113.70', 1), request('203.0.113.7', 2));
const LIST = lines('203.0.113.7 # botnet node', '198.51.100.1');

describeOnEachDatabase('matching indicators', (database) => {
  const server = useServer({ database });

  const tenant = () => newTenant(server);
  const load = (owner: string | null, text: string, beforeCommit?) =>
    loadIntel(server, { owner, name: 'list.txt' }, text, beforeCommit);

  it.each([
    ['the log', ['access.log', LOG], ['bad.txt', LIST]],
    ['the list', ['bad.txt', LIST], ['access.log', LOG]],
  ])('opens one alert with its log lines when %s comes first', async (_, first, second) => {
    const { bring, alerts, client } = await tenant();
    expect(await bring(...first)).toMatchObject({ status: 'done', alerts: 0 });
    expect(await bring(...second)).toMatchObject({ status: 'done', alerts: 1 });

    const [alert, ...others] = await alerts();
    expect(others).toEqual([]);
    expect(await client.call(api.alerts.get, { params: { id: alert.id } })).toMatchObject({
      title: 'Listed address 203.0.113.7 is in the logs',
      description: expect.stringMatching(/listed by bad.txt .*"botnet node"/),
      category: 'malware',
      count: 2,
      source: '203.0.113.7',
      target: '/login',
      signature: '203.0.113.7',
      firstSeen: '2026-01-01T10:00:00.000Z',
      lastSeen: '2026-01-01T10:00:02.000Z',
      evidence: [
        { 'event.original': request('203.0.113.7') },
        { 'event.original': request('203.0.113.7', 2) },
      ],
    });
  });

  it('matches each type in any field, and gives a hunt that finds just those events', async () => {
    const { bring, alerts, counts, hunt } = await tenant();
    const expected = {
      '203.0.113.7': 2,
      '198.51.100.0/24': 2,
      '2001:db8::/32': 1,
      'example.com': 2,
      'https://example.net/a(1)b': 2,
      'ann@example.org': 1,
      ['ab'.repeat(32)]: 1,
    };
    await bring('bad.txt', lines(...Object.keys(expected)));
    await bring(
      'app.jsonl',
      jsonLines(
        { peer: { seen: ['203.0.113.7'] } },
        { message: 'refused 203.0.113.7 for ann@example.org' },
        { message: 'refused 203.0.113.70 for joann@example.org' },
        { message: 'from 198.51.100.1 to 198.51.100.2' },
        { remote_addr: '198.51.100.255', next: '2001:DB8:0::1' },
        { asked: 'a.b.example.com' },
        { asked: 'EXAMPLE.com', digest: 'AB'.repeat(32) },
        { asked: 'login-example.com', also: 'example.com.example.net' },
        { link: 'https://example.net/a(1)b' },
        { link: 'https://example.net/a(1)b?id=2' },
        { link: 'https://example.net/a(1)bc' },
      ),
    );
    expect(await counts()).toEqual(expected);
    for (const { query, count } of await alerts()) expect(await hunt(query)).toHaveLength(count);
  });

  it('takes the category from the name of the list, and has a default', async () => {
    const { bring, alerts } = await tenant();
    await bring('access.log', LOG);
    await bring('ransomware-hosts.txt', '203.0.113.7');
    await bring('others.txt', '203.0.113.70');
    expect(await alerts()).toMatchObject([
      { signature: '203.0.113.70', category: 'suspicious', severity: 'high' },
      { signature: '203.0.113.7', category: 'ransomware', severity: 'critical' },
    ]);
  });

  it('doubles nothing and reopens nothing when the same things come again', async () => {
    const { bring, alerts, client } = await tenant();
    await bring('access.log', LOG);
    await bring('bad.txt', LIST);
    const [{ id }] = await alerts();
    await client.call(api.alerts.close, { params: { id }, body: { verdict: 'benign' } });

    expect(await bring('access.log', LOG)).toMatchObject({ status: 'done', alerts: 0 });
    expect(await bring('bad.txt', LIST)).toMatchObject({ duplicates: 2, alerts: 0 });
    expect(await bring('another.txt', LIST)).toMatchObject({ duplicates: 2, alerts: 0 });
    expect(await alerts('all')).toMatchObject([{ id, status: 'closed', count: 2 }]);
  });

  it('counts only what a grown log and a grown list add, across a restart', async () => {
    const { bring, counts } = await tenant();
    await bring('access.log', LOG);
    await bring('bad.txt', LIST);
    await server.restart();
    await bring('access.log', LOG + lines(request('203.0.113.7', 3), request('198.51.100.1', 4)));
    await bring('bad.txt', `${LIST}203.0.113.70`);
    expect(await counts()).toEqual({ '203.0.113.7': 3, '198.51.100.1': 1, '203.0.113.70': 1 });
  });

  it('finds a log that commits after a list has looked back', async () => {
    const { id, bring, counts } = await tenant();
    await load(id, LIST, async () => {
      expect(await bring('access.log', LOG)).toMatchObject({ status: 'done', alerts: 0 });
    });
    expect(await counts()).toEqual({ '203.0.113.7': 2 });
  });

  it('finds a list that commits after a log has been judged', async () => {
    const { id, bring, counts } = await tenant();
    await bring('first.txt', '203.0.113.70');
    server.get(BatchDetectors).register({
      id: 'lets a list overtake',
      async judge({ organisationId }) {
        if (organisationId === id) await load(id, LIST);
        return async () => 0;
      },
    });
    expect(await bring('access.log', LOG)).toMatchObject({ status: 'done', alerts: 2 });
    expect(await counts()).toEqual({ '203.0.113.7': 2, '203.0.113.70': 1 });
  });

  it('counts each event once when logs and lists all come at the same time', async () => {
    const { bring, counts } = await tenant();
    await Promise.all(
      [1, 2, 3].flatMap((n) => [
        bring(`${n}.log`, lines(request('203.0.113.7', n), request(`198.51.100.${n}`))),
        bring(`${n}.txt`, lines('203.0.113.7', `198.51.100.${n}`)),
      ]),
    );
    expect(await counts()).toEqual({
      '203.0.113.7': 3,
      '198.51.100.1': 1,
      '198.51.100.2': 1,
      '198.51.100.3': 1,
    });
  });

  it('shows nothing of a list before it commits, and keeps nothing if it never does', async () => {
    const { id, client, bring, counts } = await tenant();
    const visible = async () => [
      ...(await client.all(api.indicators.list)),
      ...(await client.call(api.indicators.lookUp, { query: { value: '203.0.113.7' } })),
    ];
    const failing = load(id, LIST, async () => {
      expect(await visible()).toEqual([]);
      throw new Error('Cancelled');
    });
    await expect(failing).rejects.toThrow('Cancelled');

    await bring('next.txt', '192.0.2.1');
    await bring('access.log', LOG);
    expect(await visible()).toMatchObject([{ ioc: '192.0.2.1' }]);
    expect(await counts()).toEqual({});
    const claims = server.get(Database).read(SYSTEM_SCOPE).of(ClaimRow);
    expect(await claims.count({ organisationId: id })).toBe(1);
  });

  it("never lets one organisation's indicators meet another's events", async () => {
    const [early, lister, late] = [await tenant(), await tenant(), await tenant()];
    await early.bring('access.log', LOG);
    await lister.bring('bad.txt', LIST);
    await late.bring('access.log', LOG);
    for (const { counts } of [early, lister, late]) expect(await counts()).toEqual({});
    expect(await late.client.all(api.indicators.list)).toEqual([]);
    const query = { value: '203.0.113.7' };
    expect(await late.client.call(api.indicators.lookUp, { query })).toEqual([]);
  });

  // Last, because every organisation sees what is shared.
  it('matches a shared list in every organisation, once even where it is also their own', async () => {
    const [both, early, late] = [await tenant(), await tenant(), await tenant()];
    const log = lines(request('192.0.2.9'));
    await both.bring('own.txt', '192.0.2.9');
    await both.bring('access.log', log);
    await early.bring('access.log', log);
    await load(null, '192.0.2.9');
    await late.bring('access.log', log);
    await late.bring('own.txt', '192.0.2.9');
    for (const { counts } of [both, early, late])
      expect(await counts()).toEqual({ '192.0.2.9': 1 });
    expect(await early.client.all(api.indicators.list)).toMatchObject([{ organisationId: null }]);
  });
});
