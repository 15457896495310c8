import { readFileSync } from 'node:fs';
import { api } from '@parapet/core';
import {
  describeOnEachDatabase,
  describeWithCorpus,
  importText,
  listen,
  useServer,
} from '@parapet/testkit';
import { expect, it } from 'vitest';
import { newTenant } from './load.fixture';

describeOnEachDatabase('indicators', (database) => {
  const server = useServer({ database });

  it('keeps a value from several lists as one indicator with several sources', async () => {
    const { client } = await server.newOrganisation();
    await importText(client, 'phishing.txt', 'Example[.]com\n203.0.113.7');
    server.clock.advance(60_000);
    await importText(client, 'partner.txt', 'example.com.');
    await importText(client, 'partner.txt', 'example.com\nexample.net');

    const [indicator, ...others] = await client.all(api.indicators.list, {
      query: { q: 'ioc:example.com' },
    });
    expect(others).toEqual([]);
    expect(indicator).toMatchObject({
      type: 'domain',
      tags: ['phishing'],
      sources: [{ name: 'phishing.txt' }, { name: 'partner.txt' }],
    });
    expect(indicator.lastSeen > indicator.firstSeen).toBe(true);
    expect(await client.call(api.metrics.get)).toMatchObject({ indicators: 3 });
  });

  it('looks up a value, its networks and its parent domains, defanged or not', async () => {
    const { client } = await server.newOrganisation();
    await importText(client, 'bad.txt', '203.0.113.0/24\n203.0.113.7\nexample.com\n2001:db8::/32');
    const lookUp = async (value: string) =>
      (await client.call(api.indicators.lookUp, { query: { value } })).map(({ ioc }) => ioc);

    expect(await lookUp('203.0.113[.]7')).toEqual(['203.0.113.7', '203.0.113.0/24']);
    expect(await lookUp('203.0.113.128/25')).toEqual(['203.0.113.0/24']);
    expect(await lookUp('2001:DB8::1')).toEqual(['2001:db8::/32']);
    expect(await lookUp('hxxps://www[.]example[.]com/a')).toEqual(['example.com']);
    expect(await lookUp('login-example.com')).toEqual([]);
    expect(await lookUp("not one' or 1=1")).toEqual([]);
  });

  it('types a digest as JA3 only when its list says so', async () => {
    const { client } = await server.newOrganisation();
    await importText(client, 'files.txt', 'a'.repeat(32));
    await importText(client, 'ja3.txt', 'b'.repeat(32));
    const all = await client.all(api.indicators.list, { query: { sort: 'ioc' } });
    expect(all.map(({ type }) => type)).toEqual(['md5', 'ja3']);
  });

  it('reports the lines that it skipped, and pushes what it added', async () => {
    const { client } = await server.newOrganisation();
    const heard = await listen(client);
    expect(await importText(client, 'bad.txt', '203.0.113.7\n203.0.113.777')).toMatchObject({
      format: 'indicators',
      records: 1,
      skipped: 1,
      warnings: [expect.stringContaining('Line 2')],
    });
    await expect
      .poll(() => heard.pushes)
      .toContainEqual({
        type: 'threat_intelligence_updated',
        data: { ioc: '203.0.113.7', count: 1, source: 'bad.txt' },
      });
  });

  it('loses no value of a list that takes many writes and many reads', async () => {
    const { client } = await server.newOrganisation();
    const list = Array.from({ length: 4500 }, (_, n) => `host-${n}.example.com`).join('\n');
    expect(await importText(client, 'long.txt', list)).toMatchObject({ records: 4500 });
    await server.restart();
    expect(await importText(client, 'long.txt', list)).toMatchObject({ duplicates: 4500 });
    expect(await client.all(api.indicators.list)).toHaveLength(4500);
  });
});

describeWithCorpus('published indicator lists', (pathOf) => {
  const server = useServer();

  it.each(['lists/amnesty-pegasus-domains.txt', 'lists/eset-gelsemium-sha1.txt'])(
    'loads every value of %s with its type',
    async (file) => {
      const { client } = await server.newOrganisation();
      const expected = JSON.parse(readFileSync(pathOf('intel/expected.json'), 'utf8'))[file];
      const result = await importText(client, 'list.txt', readFileSync(pathOf(`intel/${file}`)));
      expect(result).toMatchObject({ records: expected.distinct, skipped: 0, warnings: [] });

      const all = await client.all(api.indicators.list);
      const types = {};
      for (const { type } of all) types[type] = (types[type] ?? 0) + 1;
      expect(types).toEqual(expected.distinct_by_shape);
      expect(all.map(({ ioc }) => ioc)).toEqual(expect.arrayContaining(expected.spot));
    },
  );

  it('does not take a report for a list, and so its author for an indicator', async () => {
    const report = readFileSync(pathOf('intel/lists/eset-moustachedbouncer-report.txt'));
    const { bring, lookUp } = await newTenant(server);
    expect(await bring('report.txt', report.toString())).toMatchObject({ format: 'report' });
    expect(await lookUp('https://www.misp-project.org')).toEqual([]);
  });
});
