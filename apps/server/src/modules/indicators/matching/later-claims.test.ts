import { api, DAY } from '@parapet/core';
import { describeOnEachDatabase, useServer } from '@parapet/testkit';
import { stixBundle, stixDomain } from '@parapet/testkit/stix';
import { expect, it } from 'vitest';
import { noticeOf } from '../../notifications/notice';
import { Intake } from '../intake/intake';
import { loadIntel, newTenant } from '../load.fixture';
import { Matching } from './matching';

describeOnEachDatabase('claims that come after the events', (database) => {
  const server = useServer({ database });

  it('has opened the alert when the import that makes context active returns', async () => {
    const { bring, see, counts } = await newTenant(server);
    const Attribute = [{ type: 'domain', value: 'a.example', to_ids: false }];
    const event = JSON.stringify({ Event: { info: 'Background', Attribute } });
    expect(await bring('event.json', event)).toMatchObject({ records: 1 });
    await see(['a.example', 'a.example']);
    expect(await counts()).toEqual({});
    expect(await bring('bad.txt', 'a.example')).toMatchObject({ alerts: 1 });
    expect(await counts()).toEqual({ 'a.example': 2 });
  });

  it("names a later source in the open alert, and in no other organisation's", async () => {
    const [one, other] = [await newTenant(server), await newTenant(server)];
    for (const { bring, see } of [one, other]) {
      await see(['a.example']);
      await bring('first.txt', 'a.example # malware');
    }
    await one.bring('ransomware.txt', 'a.example');
    expect(await one.alerts()).toMatchObject([
      {
        description: expect.stringMatching(/first.txt.*ransomware.txt/),
        severity: 'critical',
        count: 1,
      },
    ]);
    expect(JSON.stringify(await other.alerts())).not.toContain('ransomware');
  });

  it('says in the open alert that a later file revoked its indicator, and counts no more', async () => {
    const { bring, see, alerts } = await newTenant(server);
    await bring('one.json', stixBundle(stixDomain('a.example')));
    await see(['a.example']);
    await bring('two.json', stixBundle({ ...stixDomain('a.example'), revoked: true }));
    await see(['a.example']);
    expect(await alerts()).toMatchObject([
      { description: expect.stringContaining('revoked'), count: 1 },
    ]);
  });

  it('never comes back to tell of events from after an expiry', async () => {
    const { id: owner, see, counts } = await newTenant(server);
    const origin = { owner, replaces: true, defaults: { expiresAt: server.clock.iso(-DAY) } };
    await loadIntel(server, origin, 'a.example');
    await see(['a.example'], server.clock.iso(-2 * DAY));
    await see(['a.example']);
    await server.get(Matching).tellTheUntold(new AbortController().signal);
    await loadIntel(server, origin, 'b.example');
    await loadIntel(server, origin, 'a.example');
    expect(await counts()).toEqual({ 'a.example': 1 });
  });

  it('cites an event once when its value leaves a feed and returns', async () => {
    const { id: owner, client, see, alerts } = await newTenant(server);
    const feed = (text: string) => loadIntel(server, { owner, replaces: true }, text);
    await see(['a.example'], server.clock.iso(-DAY));
    await feed('a.example');
    await feed('b.example');
    await see(['a.example']);
    await feed('a.example');
    const [{ id }] = await alerts();
    const { count, evidence } = await client.call(api.alerts.get, { params: { id } });
    expect([count, evidence.length]).toEqual([2, 2]);
  });

  it('keeps a value and its source out of notifications once it is marked above TLP:AMBER', async () => {
    const { id: owner, see, alerts } = await newTenant(server);
    const noticeAfter = async (tlp) => {
      await loadIntel(server, { owner, name: `${tlp}-feed`, defaults: { tlp } }, 'a.example');
      return JSON.stringify(noticeOf('opened', (await alerts())[0]));
    };
    await see(['a.example']);
    expect(await noticeAfter('amber')).toContain('amber-feed');
    expect(await noticeAfter('red')).not.toMatch(/feed|example/);
  });

  it('lists a value as context again when its mark is taken back during a load', async () => {
    const { id: owner, client, bring, mark, list } = await newTenant(server);
    const Attribute = ['a.example', 'z.example'].map((value) => ({
      type: 'domain',
      value,
      to_ids: false,
    }));
    await bring('event.json', JSON.stringify({ Event: { info: 'Background', Attribute } }));
    const [{ id }] = await mark('alert', 'a.example');
    await expect.poll(() => list({ q: 'status:context' })).toHaveLength(1);
    await loadIntel(server, { owner }, 'b.example', async () => {
      await client.call(api.indicatorMarks.remove, { params: { id } });
    });
    await expect.poll(() => list({ q: 'status:context' })).toHaveLength(2);
  });

  it('alerts on what a warning list covered once that is removed', async () => {
    const { client, bring, see, counts } = await newTenant(server);
    const list = ['a.example', 'b.example'];
    const ours = { name: 'Ours', description: 'Our hosts', version: 1, type: 'hostname', list };
    await bring('bad.txt', 'a.example');
    expect(await bring('ours.json', JSON.stringify(ours))).toMatchObject({ records: 2 });
    await see(['a.example']);
    expect(await counts()).toEqual({});
    const [{ id }] = await client.all(api.warningLists.list);
    await client.call(api.warningLists.remove, { params: { id } });
    await expect.poll(counts).toEqual({ 'a.example': 1 });
  });

  it('forgets all of a source whose last load failed', async () => {
    const { id: owner, list } = await newTenant(server);
    const origin = { id: `${owner} feed`, name: 'feed', owner, replaces: true };
    await loadIntel(server, origin, 'a.example');
    const cutOff = () => Promise.reject(new Error('Cut off'));
    await expect(loadIntel(server, origin, 'a.example', cutOff)).rejects.toThrow('Cut off');
    await server.get(Intake).forget(origin);
    expect(await list()).toEqual([]);
  });
});
