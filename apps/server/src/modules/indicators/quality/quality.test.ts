import { api, DAY } from '@parapet/core';
import { describeOnEachDatabase, useServer } from '@parapet/testkit';
import { expect, it } from 'vitest';
import { Intake } from '../intake/intake';
import { loadIntel, newTenant } from '../load.fixture';

const statuses = (indicators) =>
  Object.fromEntries(indicators.map(({ ioc, status }) => [ioc, status]));

describeOnEachDatabase('the quality of indicators', (database) => {
  const server = useServer({ database });

  it('counts the sightings of a public resolver and a top site, and alerts only on a page of one', async () => {
    const { bring, see, counts, list } = await newTenant(server);
    await bring('feed.txt', '8.8.8.8\n8.8.8.0/24\ngoogle.com\nhttps://drive.google.com/file/1');
    await see(['8.8.8.8', 'mail.google.com', 'https://drive.google.com/file/1']);
    expect(await counts()).toEqual({ 'https://drive.google.com/file/1': 1 });
    expect(await list({ q: 'malicious:false', sighted: 'true' })).toMatchObject([
      {
        ioc: '8.8.8.8',
        reason: expect.stringContaining('Public DNS resolvers'),
        sightings: { count: 1 },
      },
      { ioc: 'google.com', status: 'known-good' },
    ]);
  });

  it('alerts on no false positive, and tells of what it missed when the mark is taken back', async () => {
    const { client, bring, see, counts, list, mark } = await newTenant(server);
    await bring('feed.txt', 'bad.example\nsub.bad.example');
    const [{ id }] = await mark('false-positive', 'BAD[.]example');
    expect(statuses(await list({ q: 'status:false-positive' }))).toEqual({
      'bad.example': 'false-positive',
    });
    await see(['bad.example', 'bad.example']);
    expect(await counts()).toEqual({});
    await client.call(api.indicatorMarks.remove, { params: { id } });
    await expect.poll(counts).toEqual({ 'bad.example': 2 });
    await expect(mark('allowed', 'loader.dll')).rejects.toThrow('"loader.dll" is not');
  });

  it('lets an allow list cover networks and subdomains, and never a look-alike', async () => {
    const { bring, see, counts, list, mark } = await newTenant(server);
    await bring(
      'feed.txt',
      'a.ours.example\nlogin-ours.example\n10.1.0.0/16\n10.1.2.3\nhost.example',
    );
    await mark('allowed', 'ours.example', '10.0.0.0/8', 'safe.host.example');
    await expect
      .poll(async () => Object.keys(statuses(await list({ q: 'status:allowed' }))))
      .toEqual(['10.1.0.0/16', '10.1.2.3', 'a.ours.example']);
    await see([
      'a.ours.example',
      'login-ours.example',
      '10.1.2.3',
      'safe.host.example',
      'other.host.example',
    ]);
    expect(await counts()).toEqual({ 'login-ours.example': 1, 'host.example': 1 });
  });

  it('lowers confidence with age by type, raises it with a second source, and still matches', async () => {
    const { id, client, bring, see, counts, list } = await newTenant(server);
    const digest = 'a'.repeat(64);
    await loadIntel(
      server,
      { owner: id, defaults: { confidence: 0.8 } },
      `203.0.113.7\n${digest}\nboth.example`,
    );
    await bring('second.txt', 'both.example');
    const ranking = async () =>
      (await list({ sort: '-confidence' })).map(({ type, confidence }) => [type, confidence]);
    expect((await ranking())[0]).toEqual(['domain', 0.94]);
    expect(await client.call(api.indicators.summary)).toMatchObject({
      total: 3,
      highConfidence: 3,
    });

    server.clock.advance(91 * DAY);
    await expect
      .poll(() => client.call(api.indicators.summary))
      .toMatchObject({ highConfidence: 1 });
    expect(await ranking()).toEqual([
      ['sha256', 0.8],
      ['domain', 0.69],
      ['ipv4', 0.1],
    ]);
    await see(['203.0.113.7']);
    expect(await counts()).toEqual({ '203.0.113.7': 1 });
  });

  it('alerts on an expired indicator only for events from before its expiry', async () => {
    const { id, see, counts, list } = await newTenant(server);
    await see(['then.example'], server.clock.iso(-2 * DAY));
    await see(['now.example']);
    await loadIntel(
      server,
      { owner: id, defaults: { expiresAt: server.clock.iso(-DAY) } },
      'then.example\nnow.example',
    );
    expect(await counts()).toEqual({ 'then.example': 1 });
    expect(statuses(await list())).toEqual({ 'now.example': 'expired', 'then.example': 'expired' });
  });

  it('drops what a feed no longer lists, nothing when it is empty, and tells old events once', async () => {
    const { id: owner, see, counts, list } = await newTenant(server);
    const feed = (text: string) => loadIntel(server, { owner, replaces: true }, text);
    await see(['a.example']);
    await feed('a.example\nb.example');
    await expect(feed('# nothing today')).rejects.toThrow('holds no indicator');
    await feed('b.example');
    expect(statuses(await list())).toEqual({ 'b.example': 'active' });
    await see(['a.example']);
    expect(await counts()).toEqual({ 'a.example': 1 });
    await feed('a.example');
    expect(await counts()).toEqual({ 'a.example': 2 });
    await server.get(Intake).forget({ id: `${owner} feed`, name: 'feed', owner });
    expect(await list()).toEqual([]);
  });

  // Last, because every organisation sees what is shared.
  it('shows a shared value as one indicator, with each organisation its own sources and rulings', async () => {
    const [adding, marking, keeper] = [
      await newTenant(server),
      await newTenant(server),
      await newTenant(server),
    ];
    await adding.bring('own.txt', 'shared.example');
    await marking.mark('false-positive', 'shared.example');
    await loadIntel(server, {}, 'shared.example');
    await loadIntel(
      server,
      { name: 'secret', keeper: keeper.id, defaults: { tlp: 'red' } },
      'red.example',
    );

    expect(await adding.list()).toMatchObject([
      { status: 'active', sources: [{ name: 'own.txt' }, { name: 'feed' }] },
    ]);
    expect(await adding.lookUp('shared.example')).toEqual(await adding.list());
    expect(await marking.list()).toMatchObject([
      { status: 'false-positive', sources: [{ name: 'feed' }] },
    ]);
    expect(await marking.list({ q: 'status:active' })).toEqual([]);
    expect(await keeper.list()).toMatchObject([
      { ioc: 'red.example', tlp: 'red' },
      { organisationId: null },
    ]);
  });
});
