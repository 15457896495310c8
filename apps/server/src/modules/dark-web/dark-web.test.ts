import { api, DAY } from '@parapet/core';
import { describeOnEachDatabase, useServer } from '@parapet/testkit';
import { hibpReply, ransomLookReply } from '@parapet/testkit/intel-replies';
import { expect, it, vi } from 'vitest';
import { Retention } from '../../platform/time/retention';
import { Intake } from '../indicators/intake/intake';
import { loadIntel, newTenant } from '../indicators/load.fixture';
import { NoticeMatching } from './notice-matching';

describeOnEachDatabase('watching for leaks', (database) => {
  const server = useServer({ database });

  async function newWatcher() {
    const tenant = await newTenant(server);
    const { client } = tenant;
    return {
      ...tenant,
      watch: (term) => client.call(api.watchedTerms.create, { body: { term } }),
      notices: (query = {}) => client.all(api.leakNotices.list, { query }),
      summary: () => client.call(api.leakNotices.summary),
    };
  }
  const posts = (...given) =>
    JSON.stringify(
      given.map(([post_title, description = '']) => ({
        post_title,
        description,
        group_name: 'paper kite',
        discovered: server.clock.iso(),
      })),
    );

  it('alerts on a new notice, with its source, evidence and advice', async () => {
    const { watch, bring, alerts, client, notices } = await newWatcher();
    await watch('Blue Heron Ltd');
    const reply = posts(['BLUE HERON, Inc.', 'See http://kite.onion/x'], ['Someone Else']);
    expect(await bring('recent.json', reply)).toMatchObject({ records: 2, alerts: 1 });
    const [{ id }] = await alerts();
    expect(await client.call(api.alerts.get, { params: { id } })).toMatchObject({
      title: 'Blue Heron Ltd is named in a leak claim by paper kite',
      description: expect.stringMatching(/^recent.json reports .* a criminal's claim/),
      severity: 'critical',
      evidence: [{ message: 'BLUE HERON, Inc.: See hxxp://kite[.]onion/x' }],
      recommendations: expect.arrayContaining([expect.stringMatching(/Do not visit/)]),
    });
    expect(await notices()).toMatchObject([
      { type: 'leak', riskLevel: 'critical', credibility: null, price: null, currency: null },
    ]);
    expect(await notices({ show: 'all', q: 'else' })).toMatchObject([{ riskLevel: null }]);
  });

  it('finds a new term in stored notices, and tells that from nothing checked', async () => {
    const { watch, bring, alerts, summary } = await newWatcher();
    expect(await summary()).toEqual({ terms: 0, notices: 0, findings: 0, sources: [] });
    await bring('breaches.json', hibpReply('shop.wren.example', 'notwren.example'));
    expect(await watch('WREN.example')).toMatchObject({ term: 'wren.example', findings: 1 });
    expect(await alerts()).toMatchObject([{ category: 'breach' }]);
    expect(await summary()).toMatchObject({
      terms: 1,
      findings: 1,
      sources: [{ name: 'breaches.json', notices: 2 }],
    });
  });

  it('alerts once, whatever is fetched, changed, removed or added again', async () => {
    const { watch, bring, alerts, client, notices } = await newWatcher();
    const term = await watch('Finchley');
    await bring('a.json', posts(['Finchley']));
    const [{ id }] = await alerts();
    await client.call(api.alerts.close, { params: { id }, body: { verdict: 'false' } });
    await bring('b.json', posts(['Finchley', 'Now published']));
    expect(await notices()).toMatchObject([{ description: 'Now published', source: 'a.json' }]);
    await client.call(api.watchedTerms.remove, { params: { id: term.id } });
    expect(await notices()).toEqual([]);
    await watch('FINCHLEY LLC');
    expect(await alerts('all')).toMatchObject([{ id, status: 'closed', count: 1 }]);
  });

  it("matches a shared source for each organisation, and shows none another's terms", async () => {
    const [named, supplied, other] = [await newWatcher(), await newWatcher(), await newWatcher()];
    await named.watch('Kestrel');
    await supplied.watch('plover.example');
    const source = { id: 'tracker', name: 'Tracker', owner: null, replaces: true };
    const fetched = (text) => loadIntel(server, { ...source, format: 'ransomlook' }, text);
    await fetched(posts(['Kestrel', 'Holds the files of plover.example.']));
    await fetched(ransomLookReply('A later victim'));
    expect(await supplied.alerts()).toMatchObject([{ severity: 'medium' }]);
    expect(await named.notices()).toMatchObject([{ matches: [{ term: 'Kestrel' }] }]);
    expect(await other.notices()).toEqual([]);
    expect(await other.notices({ show: 'all' })).toMatchObject([{ matches: [] }, { matches: [] }]);
    await server.get(Intake).forget(source);
    expect(await named.notices({ show: 'all' })).toEqual([]);
    expect(await named.alerts()).toHaveLength(1);
  });

  it('misses no notice that arrives while a new term is being searched for', async () => {
    const { watch, bring } = await newWatcher();
    const search = vi.spyOn(server.get(NoticeMatching), 'search');
    search.mockImplementationOnce(() => bring('late.json', posts(['Sandpiper'])).then(() => []));
    expect(await watch('Sandpiper')).toMatchObject({ findings: 1 });
    search.mockRestore();
  });

  it('refuses a term that is a repeat, too short, or in too many notices', async () => {
    const { watch, bring, alerts } = await newWatcher();
    await bring(
      'many.json',
      ransomLookReply(...Array.from({ length: 300 }, (_, n) => `Firm ${n}`)),
    );
    await watch('Société Fictive');
    await expect(watch('societe fictive SA')).rejects.toThrow(/already watched/);
    await expect(watch('AB')).rejects.toThrow(/too short/);
    await expect(watch('Maker')).rejects.toThrow(/too common: 300 notices/);
    expect(await alerts()).toEqual([]);
  });

  it('offers the domains of monitored websites until they are watched', async () => {
    const { watch, client } = await newWatcher();
    for (const url of ['https://shop.tern.example/', 'https://tern.example/', 'http://127.0.0.1/'])
      await client.call(api.websites.create, {
        body: { name: url, url, monitoringEnabled: false },
      });
    expect(await client.call(api.watchedTerms.suggestions)).toEqual(['tern.example']);
    await watch('tern.example');
    expect(await client.call(api.watchedTerms.suggestions)).toEqual([]);
  });

  it('drops a notice two years after its last delivery, unless it is a finding', async () => {
    const { watch, bring, notices } = await newWatcher();
    await watch('Dunlin');
    await bring('old.json', ransomLookReply('Dunlin', 'Forgotten', 'Repeated'));
    server.clock.advance(731 * DAY);
    await bring('new.json', ransomLookReply('Repeated'));
    await server.get(Retention).prune();
    const kept = await notices({ show: 'all', sort: 'title' });
    expect(kept.map(({ title }) => title)).toEqual(['Dunlin', 'Repeated']);
  });
});
