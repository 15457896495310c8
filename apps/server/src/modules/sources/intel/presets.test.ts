import { fetchedSource } from '@parapet/api-client';
import { api } from '@parapet/core';
import { useServer } from '@parapet/testkit';
import {
  feodoReply,
  hibpReply,
  ransomLookReply,
  ransomwhereReply,
  sdnList,
  threatFoxReply,
  urlhausExport,
} from '@parapet/testkit/intel-replies';
import { webTarget } from '@parapet/testkit/web-target-fixture';
import { text } from 'node:stream/consumers';
import { expect, it } from 'vitest';
import { stixIndicator, subscribe } from '../sources.fixture';

// Every preset here has its base URL changed to loopback.
const server = useServer();
const WALLET = 'bc1qw508d6qejxtdg4y5r3zarvary0c5xw7kv8f3t4';
const key = 'an-auth-key-for-tests';

it('asks ThreatFox with its key, and keeps what has left its window', async () => {
  let [reply, asked] = [threatFoxReply('198.51.100.7:443'), ''];
  const service = await webTarget({
    behaviour: (request, response) =>
      void text(request).then((body) => {
        asked = body;
        if (request.headers['auth-key'] === key) response.end(reply);
        else response.writeHead(403).end('{"query_status":"unknown_auth_key"}');
      }),
  });
  const body = { preset: 'threatfox', url: service.url };
  await expect(subscribe(server, body)).rejects.toThrow('needs a key');
  const source = await subscribe(server, { ...body, key: 'wrong' });
  expect(source.first.lastError).toContain('check the key');
  await source.edit({ key });
  expect(JSON.parse(asked)).toEqual({ query: 'get_iocs', days: 3 });

  for (reply of [threatFoxReply('c2.example.com'), '{"query_status":"no_result","data":"None"}'])
    expect(await source.fetch()).toMatchObject({ status: 'healthy' });
  for (reply of [threatFoxReply('not a value'), '{"query_status":"illegal_days"}'])
    expect(await source.fetch()).toMatchObject({ status: 'failing' });
  expect(await source.values()).toEqual(['198.51.100.7', 'c2.example.com']);
});

it('asks URLhaus with the key in the path', async () => {
  const service = await webTarget({ behaviour: { body: urlhausExport('http://203.0.113.9/a') } });
  const source = await subscribe(server, { preset: 'urlhaus', url: `${service.url}v2`, key });
  expect(service.requests).toMatchObject([{ path: `/v2/files/exports/${key}/recent.csv` }]);
  expect(await source.values()).toEqual(['http://203.0.113.9/a']);
  service.respondWith({ body: urlhausExport() });
  expect((await source.fetch()).lastError).toContain('lists nothing');
});

it('accepts an empty list from Feodo Tracker, and removes nothing for it', async () => {
  const service = await webTarget({ behaviour: { body: feodoReply('198.51.100.4') } });
  const source = await subscribe(server, { preset: 'feodo', url: service.url });
  service.respondWith({ body: '[]' });
  expect(await source.fetch()).toMatchObject({ status: 'healthy', lastLoad: { records: 0 } });
  expect(await source.values()).toEqual(['198.51.100.4']);
});

it("follows OFAC's redirect, keeps its list over one that is cut short, and drops who is delisted", async () => {
  const list = sdnList({ KITE: [WALLET] });
  const store = await webTarget({ behaviour: { body: list } });
  const service = await webTarget({
    behaviour: (_, response) => void response.writeHead(302, { location: store.url }).end(),
  });
  const source = await subscribe(server, { preset: 'ofac', url: service.url });
  const analyze = () => source.client.call(api.addresses.analyze, { body: { address: WALLET } });
  store.respondWith({ body: list.replace('</sdnList>', '') });
  expect((await source.fetch()).lastError).toContain('cut short');
  expect(await analyze()).toMatchObject({
    riskLevel: 'critical',
    findings: [{ list: 'Feed', subject: 'KITE', listedAt: '2026-03-04T00:00:00.000Z' }],
  });

  store.respondWith({ body: sdnList({ OTHER: ['TMVQGm1qAQYVdetCeGRRkTWYYrLXuHK2HC'] }) });
  await source.fetch();
  const { riskLevel, unchecked } = await analyze();
  expect([riskLevel, unchecked[0]]).toEqual(['low', expect.stringMatching(/^Ransomware/)]);
});

it("names the family of an address in Ransomwhere's export", async () => {
  const service = await webTarget({ behaviour: { body: ransomwhereReply({ PaperKite: WALLET }) } });
  const { client } = await subscribe(server, { preset: 'ransomwhere', url: service.url });
  expect(service.requests).toMatchObject([{ path: '/export' }]);
  const { findings } = await client.call(api.addresses.analyze, { body: { address: WALLET } });
  expect(findings).toMatchObject([{ kind: 'ransomware', subject: 'PaperKite' }]);
});

it('enables the recommended ones at once, for every organisation, and only once', async () => {
  const galaxy = (type) => ({
    type,
    name: type,
    uuid: crypto.randomUUID(),
    values: [{ value: 'Paper Kite', uuid: crypto.randomUUID() }],
  });
  const files = {
    '/attack/enterprise-attack/enterprise-attack.json': JSON.stringify({
      type: 'bundle',
      objects: [stixIndicator('a.example.com', 1)],
    }),
    '/galaxy-actors/clusters/threat-actor.json': JSON.stringify(galaxy('threat-actor')),
    '/galaxy-ransomware/clusters/ransomware.json': JSON.stringify(galaxy('ransomware')),
    '/ransomlook/recent/500': ransomLookReply('Acme'),
    '/sigmahq/sigma_all_rules.zip': 'title: A rule\ndetection: { a: [b], condition: a }',
    '/ofac/SDN.XML': sdnList({ KITE: ['1A1zP1eP5QGefi2DMPTfTL5SLmv7DivfNa'] }),
    '/hibp/breaches': hibpReply('forum.example'),
  };
  let harmless = ['192.0.2.0/24'];
  const mirror = await webTarget({
    behaviour({ url, headers }, response) {
      const list = /^\/warning-lists\/lists\/([\w-]+)\/list\.json$/.exec(url)?.[1];
      const body = list ? JSON.stringify({ name: list, type: 'cidr', list: harmless }) : files[url];
      response.writeHead(headers['user-agent'] ? (body ? 200 : 404) : 403).end(body);
    },
  });
  const enable = () =>
    server.client.call(api.sources.enableRecommended, { body: { mirror: mirror.url } });
  const started = await enable();
  const ended = await Promise.all(started.map((source) => fetchedSource(server.client, source)));
  expect(
    ended.map(({ preset, lastError, lastLoad }) => [preset, lastError ?? lastLoad.records]),
  ).toEqual([
    ['attack', 1],
    ['galaxy-actors', 1],
    ['galaxy-ransomware', 1],
    ['warning-lists', 3],
    ['ransomlook', 1],
    ['hibp', 1],
    ['ofac', 1],
    ['sigmahq', 1],
  ]);
  expect(await enable()).toEqual(ended);

  harmless = [];
  await server.client.call(api.sources.fetch, { params: { id: ended[3].id } });
  await fetchedSource(server.client, ended[3]);
  const { client } = await server.newOrganisation();
  expect((await client.all(api.warningLists.list)).map(({ size }) => size)).toEqual([1, 1, 1]);
});
