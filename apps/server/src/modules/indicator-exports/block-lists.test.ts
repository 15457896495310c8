import { api, DAY } from '@parapet/core';
import { describeOnEachDatabase, useServer } from '@parapet/testkit';
import { expect, it, onTestFinished, vi } from 'vitest';
import { Disclosure } from '../indicators/disclosure';
import { loadIntel, newTenant } from '../indicators/load.fixture';

describeOnEachDatabase('a block list', (database) => {
  const server = useServer({ database });

  async function publish(values: string, body = {}) {
    const tenant = await newTenant(server);
    await tenant.bring('feed.txt', values.replaceAll(' ', '\n'));
    const list = await tenant.client.call(api.blockLists.create, {
      body: { name: 'Edge', ...body },
    });
    const at = (url) => server.url + new URL(url).pathname;
    const poll = (headers = {}, url = list.url) => fetch(at(url), { headers });
    const lines = async () => (await (await poll()).text()).split('\n').filter(Boolean).sort();
    const stored = async () => (await tenant.client.all(api.blockLists.list))[0];
    const claim = (name, value, defaults) =>
      loadIntel(server, { owner: tenant.id, name, defaults }, value);
    return { ...tenant, list, poll, lines, stored, claim };
  }

  it('holds active addresses, and nothing private, too wide, allowed or marked too strictly', async () => {
    const { lines, mark, claim, stored } = await publish(
      '203.0.113.7 203.0.113.8 2001:db8::7 198.51.100.0/24 192.0.2.0/24 evil.example 10.1.2.3 127.0.0.1 192.160.0.0/12 fd00::1 ::1 16.0.0.0/8 2400::/12',
    );
    await mark('false-positive', '203.0.113.8');
    await mark('allowed', '192.0.2.10');
    await claim('secret', '203.0.113.9', { tlp: 'amber' });
    await claim('old', '203.0.113.10', { expiresAt: server.clock.iso(-DAY) });
    expect(await lines()).toEqual(['198.51.100.0/24', '2001:db8::7', '203.0.113.7']);
    expect(await stored()).toMatchObject({
      size: 3,
      withheld: 1,
      unsafe: 8,
      polledFrom: '127.0.0.1',
    });
  });

  it('keeps to its types, confidence and query', async () => {
    const { lines, claim } = await publish('unsure.example', {
      types: ['domain', 'url'],
      minConfidence: 0.9,
      q: 'not ioc:other*',
    });
    const sure = 'sure.example\nother.example\n203.0.113.7\nhttp://10.0.0.1/a\nhttp://[::1]/a';
    await claim('sure', sure, { confidence: 0.95 });
    expect(await lines()).toEqual(['sure.example']);
  });

  it('answers 304 until something changes, and then at once with the change', async () => {
    const { poll, mark } = await publish('203.0.113.7 203.0.113.8');
    const first = await poll();
    expect(first.headers.get('content-type')).toBe('text/plain; charset=utf-8');
    const known = { 'if-none-match': `W/${first.headers.get('etag')}` };
    expect((await poll(known)).status).toBe(304);
    await mark('allowed', '203.0.113.8/31');
    expect(await (await poll(known)).text()).toBe('203.0.113.7\n');
  });

  it('shows its token once, and revokes it on renewal and deletion', async () => {
    const { client, list, poll, stored } = await publish('203.0.113.7');
    const trail = await server.client.with({ organisation: '*' }).all(api.audit.list);
    expect(JSON.stringify([await stored(), trail])).not.toContain(list.url.split('/').at(-1));
    const params = { id: list.id };
    const { url } = await client.call(api.blockLists.renew, { params });
    expect([(await poll()).status, (await poll({}, url)).status]).toEqual([404, 200]);
    await client.call(api.blockLists.remove, { params });
    expect((await poll({}, url)).status).toBe(404);
  });

  it('answers a failure halfway with an error, and recovers', async () => {
    const { poll, lines, stored } = await publish('203.0.113.7');
    const broken = vi.spyOn(server.get(Disclosure), 'pages').mockImplementation(async function* () {
      yield { items: [{ type: 'ipv4', ioc: '203.0.113.7' }], withheld: 0 };
      throw new Error('The disk is gone');
    });
    onTestFinished(() => broken.mockRestore());
    expect((await poll()).status).toBe(500);
    expect((await stored()).error).toMatch(/could not be made/);
    broken.mockRestore();
    expect(await lines()).toEqual(['203.0.113.7']);
    expect((await stored()).error).toBeNull();
  });

  it('refuses a bad query and a name that is taken', async () => {
    const { client } = await publish('203.0.113.7');
    const create = (body) => client.call(api.blockLists.create, { body });
    await expect(create({ name: 'Other', q: 'colour:red' })).rejects.toThrow(/colour/);
    await expect(create({ name: 'edge' })).rejects.toThrow(/already/);
  });
});
