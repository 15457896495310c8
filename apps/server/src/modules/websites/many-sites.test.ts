import { api, MINUTE, SECOND } from '@parapet/core';
import { describeOnEachDatabase, useServer } from '@parapet/testkit';
import { webTarget } from '@parapet/testkit/web-target-fixture';
import { expect, it } from 'vitest';
import { monitor } from './monitor.fixture';

describeOnEachDatabase('many websites', (database) => {
  const server = useServer({ database });

  async function fleet(...settings) {
    const { client } = await server.newOrganisation();
    const target = await webTarget();
    const sites = [];
    for (const [index, own] of settings.entries())
      sites.push(
        await monitor(client, target.url, {
          name: `Site ${index}`,
          securityScanning: false,
          ...own,
        }),
      );
    const summary = () => client.call(api.websites.summary);
    await expect.poll(summary).toMatchObject({ states: { up: sites.length } });
    const names = async (q) =>
      (await client.all(api.websites.list, { query: { q } })).map(({ name }) => name);
    return {
      client,
      target,
      sites,
      summary,
      names,
      bulk: (body) => client.call(api.websites.bulk, { body }),
    };
  }

  it('are found and counted by tag', async () => {
    const { names, summary } = await fleet(
      { tags: ['Prod', 'eu "west"'] },
      { tags: ['production', 'Prod'] },
      {},
    );
    const found = await Promise.all(
      ['tags:PRODUCTION', 'tags:eu*', 'west', 'not tags:*', 'tags:"\\""'].map(names),
    );
    expect(found).toEqual([['Site 1'], ['Site 0'], ['Site 0'], ['Site 2'], []]);
    expect((await summary()).tags.map(Object.values)).toEqual([
      ['Prod', 2],
      ['eu "west"', 1],
      ['production', 1],
    ]);
  });

  it("are changed together, all or none, and never another organisation's", async () => {
    const { bulk, names, sites, summary } = await fleet({ tags: ['old'] }, { tags: ['old'] }, {});
    const others = await fleet({ tags: ['old'] });
    expect(await bulk({ action: 'pause', q: 'tags:old' })).toEqual({ matched: 2, changed: 2 });
    expect(await bulk({ action: 'resume', ids: [sites[0].id, sites[2].id] })).toEqual({
      matched: 2,
      changed: 1,
    });
    await bulk({ action: 'tag', q: 'state:paused', tags: ['idle'] });
    await bulk({ action: 'untag', q: '*', tags: ['old'] });
    expect(await names('tags:*')).toEqual(['Site 1']);
    await bulk({ action: 'check', q: '*' });
    await sites[2].checksDone(2);

    await expect(
      bulk({ action: 'delete', ids: [sites[0].id, others.sites[0].id] }),
    ).rejects.toThrow('no website');
    await expect(bulk({ action: 'delete', q: ' ' })).rejects.toThrow('q');
    expect(await bulk({ action: 'delete', q: '*' })).toEqual({ matched: 3, changed: 3 });
    expect([(await summary()).total, await others.names('tags:old and state:up')]).toEqual([
      0,
      ['Site 0'],
    ]);
  });

  it('are all checked at once when a few fail together', async () => {
    const { target, sites, summary } = await fleet({}, {}, {}, {}, {});
    await target.stop();
    for (const site of sites.slice(0, 3)) await site.check();
    await expect.poll(summary).toMatchObject({ states: { retrying: 5 } });
  });

  it('count as unknown while the reference is out of reach too, which gets the one alert', async () => {
    const quick = { failuresBeforeAlert: 1, checkInterval: 60 };
    const { client, target, sites, summary } = await fleet(quick, quick);
    const outside = await webTarget();
    await (
      await monitor(client, outside.url, { ...quick, name: 'Uplink', reference: true })
    ).checksDone(1);

    await Promise.all([target.stop(), outside.stop()]);
    server.clock.advance(MINUTE);
    await expect.poll(summary).toMatchObject({ states: { unknown: 2, down: 1 } });
    expect(await sites[0].alerts()).toMatchObject([{ title: 'Uplink is down' }]);
    expect([(await sites[0].get()).uptime, await sites[0].outages()]).toEqual([100, []]);

    await outside.start();
    server.clock.advance(60 * SECOND);
    await expect.poll(summary).toMatchObject({ states: { up: 1, down: 2 } });
  });
});
