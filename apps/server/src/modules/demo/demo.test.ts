import { api, MINUTE, SECOND } from '@parapet/core';
import { ownServer, useServer } from '@parapet/testkit';
import { webTarget } from '@parapet/testkit/web-target-fixture';
import { describe, expect, it } from 'vitest';
import { VILLAINS } from './logs/cast';

// A day of logs and two captures pass through the real importer.
const SEEDING = 120 * SECOND;

describe('demo mode', { timeout: SEEDING }, () => {
  const server = useServer({ demo: true });
  const sites = () => server.client.call(api.websites.list);
  const site = async (name: string) => (await sites()).find((one) => one.name.endsWith(name));
  const check = async (name: string) =>
    server.client.call(api.websites.check, { params: { id: (await site(name)).id } });
  const alerts = (q = '') => server.client.call(api.alerts.list, { query: { q } });
  const metrics = () => server.client.call(api.metrics.get);
  // The mail log is the last of the first delivery.
  const lastLog = { query: { q: 'file:*microsoft-365* and status:done' } };
  const seeded = () =>
    expect
      .poll(() => server.client.call(api.imports.list, lastLog), { timeout: SEEDING })
      .not.toEqual([]);

  it('fills a day with events and alerts through the real importer', async () => {
    await seeded();
    const categories = new Set((await alerts()).map(({ category }) => category));
    expect([...categories]).toEqual(
      expect.arrayContaining(['phishing', 'malware', 'ransomware', 'ddos', 'leak', 'breach']),
    );
    const hours = (await server.client.call(api.events.activity, { query: { hours: 24 } })).slice(
      0,
      -1,
    );
    expect(hours.every(({ events, blocked }) => events > 100 && blocked > 0)).toBe(true);
    for (const done of await server.client.call(api.imports.list)) expect(done.skipped).toBe(0);
    const wallet = await server.client.call(api.indicators.lookUp, {
      query: { value: VILLAINS.ransomWallet },
    });
    expect(wallet).toMatchObject([{ type: 'wallet' }]);
  });

  it('has a capture and sign-ins that trip the models', async () => {
    const tripped = async () => (await alerts('detector:model*')).map(({ detector }) => detector);
    const expected = [
      'beaconing',
      'cleartext-credentials',
      'dns-tunnelling',
      'generated-domains',
      'impossible-travel',
      'password-guessing',
      'port-scan',
    ].map((id) => `model:${id}`);
    await expect.poll(tripped, { timeout: SEEDING }).toEqual(expect.arrayContaining(expected));
  });

  it('ties its indicators to a fictional group, a campaign, software and techniques', async () => {
    const query = { value: VILLAINS.ransomServer };
    const labels = async () =>
      (await server.client.call(api.knowledge.indicatorGraph, { query })).nodes.map(
        ({ label }) => label,
      );
    await expect
      .poll(labels, { timeout: SEEDING })
      .toEqual(
        expect.arrayContaining([
          'Paper Tiger',
          'Operation Papercut',
          'FoldLock',
          'T1204 User Execution',
        ]),
      );
  });

  it('has cases made from its alerts, one with a ticket from a stand-in', async () => {
    const cases = () => server.client.call(api.cases.list, { query: { status: 'all' } });
    await expect
      .poll(cases, { timeout: SEEDING })
      .toMatchObject([
        { title: expect.stringContaining('Ransomware payments') },
        { status: 'open', classification: 'confidential' },
        { status: 'investigating', ticketKey: 'DEMO-2' },
        { status: 'closed' },
      ]);
  });

  it('has samples of each verdict, and a run of one in a sandbox', async () => {
    const verdicts = async () =>
      (await server.client.all(api.malwareAnalyses.list))
        .map(({ fileName, environment, verdict }) => `${fileName} ${environment} ${verdict}`)
        .toSorted();
    await expect.poll(verdicts, { timeout: SEEDING }).toHaveLength(7);
    expect(await verdicts()).toEqual([
      'demo-locked.zip built-in inconclusive',
      'demo-parcel.zip built-in suspicious',
      'demo-payroll.eml built-in suspicious',
      'demo-pdf-tools-setup.exe CAPE: win10 malicious',
      'demo-pdf-tools-setup.exe built-in malicious',
      'demo-price-list.pdf built-in clean',
      'demo-ransom-note.txt built-in suspicious',
    ]);
  });

  it('has ransoms on a simulated chain, tied to its fictional campaign', async () => {
    const paid = { ransomwareFamily: 'FoldLock', campaignId: 'Operation Papercut' };
    await expect
      .poll(() => server.client.call(api.ransomwarePayments.list), { timeout: SEEDING })
      .toMatchObject([{ ...paid, confirmed: false }, paid, paid]);
  });

  it('has a site that goes down and recovers, while new events arrive', async () => {
    await seeded();
    const { events } = await metrics();
    server.clock.advance(45 * SECOND);
    for (let made = 0; made < 3; made += 1) await check('Payments');
    expect(await alerts('category:outage')).toMatchObject([{ title: 'Larkspur Payments is down' }]);
    server.clock.advance(2 * MINUTE);
    await expect.poll(() => alerts('category:outage')).toEqual([]);
    await expect.poll(async () => (await metrics()).events).toBeGreaterThan(events);
  });

  it('reaches nothing but its own stand-ins', async () => {
    const other = await webTarget();
    await server.client.call(api.websites.create, { body: { url: other.url, name: 'Other' } });
    expect(await check('Other')).toMatchObject([
      { errorMessage: expect.stringMatching(/Demo mode/) },
    ]);
    expect(other.connections).toBe(0);
  });

  it('carries on after a restart, even when a port has been taken', async () => {
    await seeded();
    const [before, shop, { events }] = [await sites(), await site('Shop'), await metrics()];
    await server.stop();
    const squatter = await webTarget({ port: Number(new URL(shop.url).port) });
    await server.start();
    expect(await sites()).toHaveLength(before.length);
    expect((await check('Shop'))[0].status).toBe('ok');
    expect(squatter.connections).toBe(0);

    server.clock.advance(MINUTE);
    await expect.poll(async () => (await metrics()).events).toBeGreaterThan(events);
    expect((await metrics()).events).toBeLessThan(events + 500);
  });
});

it('adds no sample outside demo mode', async () => {
  const { client } = await ownServer();
  expect(await client.call(api.metrics.get)).toMatchObject({ websites: 0, events: 0 });
});
