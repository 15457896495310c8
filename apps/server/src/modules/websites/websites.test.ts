import { api, DAY, HOUR, MINUTE, SECOND } from '@parapet/core';
import { describeOnEachDatabase, listen, ownServer, useServer } from '@parapet/testkit';
import { webTarget } from '@parapet/testkit/web-target-fixture';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { Retention } from '../../platform/time/retention';
import { Trust } from '../../platform/outbound/trust';
import { Routines } from '../../platform/time/routines';
import { CheckRecorder } from './check-recorder';
import { monitor, watching } from './monitor.fixture';
import { WebsiteAlerts } from './website-alerts';

const DOWN = { status: 503 };

describeOnEachDatabase('website monitoring', (database) => {
  const server = useServer({ database });
  const watch = watching(server);

  it('checks a new site at once, and then on schedule without judging its headers again', async () => {
    const { site, target } = await watch({}, { checkInterval: 60 });
    expect(await site.get()).toMatchObject({
      status: 'active',
      statusCode: 200,
      uptime: 100,
      securityScore: 10,
      stale: false,
    });
    server.clock.advance(MINUTE);
    await site.checksDone(2);
    expect(target.pageRequests).toHaveLength(2);
    expect((await site.logs()).map(({ checkType }) => checkType)).toEqual([
      'uptime',
      'security',
      'uptime',
    ]);
  });

  it('confirms an outage by quick rechecks, opens one alert, and resolves it on recovery', async () => {
    const { site, target, client } = await watch();
    const heard = await listen(client);
    await target.stop();
    expect(await site.check()).toMatchObject([
      { status: 'critical', errorMessage: expect.stringMatching(/refused/) },
    ]);
    server.clock.advance(20 * SECOND);
    await site.checksDone(3);
    expect(await site.alerts()).toEqual([]);
    expect(await site.get()).toMatchObject({ status: 'error', state: 'retrying' });
    server.clock.advance(20 * SECOND);
    await site.checksDone(4);
    await site.check(2);

    const alerts = await site.alerts();
    expect(alerts).toMatchObject([{ title: 'Shop is down', category: 'outage', count: 5 }]);
    const { evidence } = await client.call(api.alerts.get, { params: { id: alerts[0].id } });
    expect(evidence.map(({ message }) => message)).toEqual(
      Array(5).fill(expect.stringMatching(/refused/)),
    );
    expect(await client.call(api.metrics.get)).toMatchObject({ websites: 1, websitesDown: 1 });

    await target.start();
    server.clock.advance(20 * SECOND);
    await expect
      .poll(() => site.alerts('all'))
      .toMatchObject([{ status: 'closed', verdict: null }]);
    const lastOf = (type) => heard.pushes.findLast((push) => push.type === type)?.data.status;
    await expect
      .poll(() => ['alert_opened', 'alert_updated', 'website_status_changed'].map(lastOf))
      .toEqual(['open', 'closed', 'active']);
  });

  it("respects an analyst's closing until the site has recovered", async () => {
    const { site, target, client } = await watch(DOWN, { failuresBeforeAlert: 1 });
    const [{ id }] = await site.alerts();
    await client.call(api.alerts.close, { params: { id }, body: { verdict: 'benign' } });
    await site.check(2);
    expect(await site.alerts()).toEqual([]);
    for (const behaviour of [{}, DOWN]) {
      target.respondWith(behaviour);
      await site.check();
    }
    expect(await site.alerts('all')).toMatchObject([
      { status: 'open', count: 1 },
      { verdict: 'benign' },
    ]);
  });

  it('logs a failure that a later check has overtaken, without marking the site as down', async () => {
    const { site, target } = await watch({}, { failuresBeforeAlert: 1 });
    const held = [];
    target.respondWith((_, response) => held.push(response));
    const slow = site.check();
    await expect.poll(() => held.length).toBe(1);
    target.respondWith({});
    await site.check();
    held[0].writeHead(503).end();

    expect(await slow).toMatchObject([{ status: 'critical' }]);
    expect(await site.get()).toMatchObject({ status: 'active', statusCode: 200 });
    expect(await site.alerts('all')).toEqual([]);
  });

  it('does not announce an outage again after a restart', async () => {
    const { site } = await watch(DOWN, { failuresBeforeAlert: 1 });
    await server.restart();
    server.clock.advance(20 * SECOND);
    await site.checksDone(2);
    expect(await site.alerts('all')).toMatchObject([{ status: 'open', count: 2 }]);
  });

  it.each([
    ['paused', (site) => site.edit({ monitoringEnabled: false })],
    ['silenced', (site) => site.edit({ alertsEnabled: false }).then(() => site.check())],
    ['deleted', (site) => site.remove()],
  ])('closes the alert of a site that is %s', async (_, act) => {
    const { site } = await watch(DOWN, { failuresBeforeAlert: 1 });
    await act(site);
    expect(await site.alerts('all')).toMatchObject([{ status: 'closed', verdict: null }]);
  });

  it('starts afresh, with its history kept, when a site is given a new address', async () => {
    const { site } = await watch(DOWN, { failuresBeforeAlert: 1 });
    await site.edit({ url: (await webTarget()).url, name: 'Moved' });
    await site.checksDone(2);
    expect(await site.get()).toMatchObject({ status: 'active', state: 'up' });
    expect(await site.outages()).toMatchObject([
      { websiteName: 'Moved', endedAt: expect.any(String) },
    ]);
    expect(await site.alerts()).toEqual([]);
    expect(new Set((await site.logs()).map(({ websiteName }) => websiteName))).toEqual(
      new Set(['Moved']),
    );
  });

  it('sends a paused site nothing, even when it was paused in mid-check and then edited', async () => {
    const { site, target, client } = await watch({}, { failuresBeforeAlert: 1 });
    target.respondWith(() => {});
    const checking = site.check().catch((error) => error);
    await expect.poll(() => target.pageRequests.length).toBe(2);
    await site.edit({ monitoringEnabled: false });
    expect((await checking).message).toMatch(/during the check/);
    await site.edit({ checkInterval: 60 });
    await expect(site.check()).rejects.toThrow(/is paused/);
    server.clock.advance(HOUR);
    // By the time that this one is checked, the scheduler has passed the paused one by.
    await (await monitor(client, (await webTarget()).url)).checksDone(1);
    expect(target.pageRequests).toHaveLength(2);
    expect(await site.alerts('all')).toEqual([]);

    target.respondWith({});
    await site.edit({ monitoringEnabled: true });
    await site.checksDone(2);
    expect(target.pageRequests).toHaveLength(3);
  });

  it('scores neither a site that is down nor one whose scanning is off', async () => {
    const down = await watch(DOWN);
    expect(await down.site.check()).toMatchObject([
      { statusCode: 503, errorMessage: 'The server answered 503 Service Unavailable' },
    ]);
    expect((await down.site.get()).securityScore).toBeNull();
    const { site } = await watch();
    expect(await site.check()).toMatchObject([
      { status: 'ok' },
      { checkType: 'security', status: 'warning' },
    ]);
    expect((await site.edit({ securityScanning: false })).securityScore).toBeNull();
    expect(await site.check()).toMatchObject([{ checkType: 'uptime' }]);
  });

  it('audits every write, and deletes logs after thirty days', async () => {
    const { site, client } = await watch();
    await site.check();
    await site.edit({ monitoringEnabled: false });
    for (const [days, left] of [
      [29, 4],
      [2, 0],
    ]) {
      server.clock.advance(days * DAY);
      await server.get(Retention).prune();
      expect(await site.logs()).toHaveLength(left);
    }
    expect((await site.get()).uptime).toBeNull();
    await site.remove();
    const records = await client.call(api.audit.list, { query: { q: 'action:website.*' } });
    expect(records.map(({ action }) => action)).toEqual([
      'website.delete',
      'website.update',
      'website.check',
      'website.create',
    ]);
  });
});

describe('the edges of website monitoring', () => {
  const server = useServer();

  it.each([
    ['url', { url: 'ftp://example.test/' }],
    ['url', { url: 'http://me:secret@example.test/' }],
    ['checkInterval', { checkInterval: 59 }],
    ['uptimeThreshold', { uptimeThreshold: 89.9 }],
    ['uptimeThreshold', { uptimeThreshold: 100.1 }],
  ])('refuses a bad %s by name, and adds nothing (%#)', async (field, settings) => {
    const { client } = await server.newOrganisation();
    await expect(
      monitor(client, (await webTarget()).url, { monitoringEnabled: false, ...settings }),
    ).rejects.toThrow(field);
    expect(await client.call(api.websites.list)).toEqual([]);
  });

  it('lets a client reach a private address only once its range is listed', async () => {
    const { client, organisation } = await server.newOrganisation();
    const allow = (privateRanges) =>
      server.client.call(api.organisations.update, {
        params: { id: organisation.id },
        body: { privateRanges },
      });
    await allow([]);
    const target = await webTarget();
    const site = await monitor(client, target.url);
    await site.checksDone(1);
    expect((await site.get()).errorMessage).toMatch(/private address/);
    expect(target.connections).toBe(0);
    await allow(['127.0.0.1/32']);
    expect((await site.check())[0].status).toBe('ok');
  });

  it('has no uptime to show before any check', async () => {
    const { client } = await server.newOrganisation();
    expect(await client.call(api.metrics.get)).toMatchObject({ websites: 0, systemUptime: null });
  });

  it('checks one site while others hang, and calls those stale once overdue', async () => {
    const { client, clock } = await ownServer();
    const silent = await webTarget({ behaviour: () => {} });
    const hanging = await Promise.all(
      Array.from({ length: 40 }, () => monitor(client, silent.url)),
    );
    await (await monitor(client, (await webTarget()).url)).checksDone(1);
    clock.advance(2 * MINUTE);
    expect(await hanging[0].get()).toMatchObject({ lastCheckedAt: null, stale: true });
  });

  it('runs a check again that a stop cut short, without counting it as a failure', async () => {
    const own = await ownServer();
    const target = await webTarget({ behaviour: () => {} });
    const site = await monitor(own.client, target.url);
    await expect.poll(() => target.requests.length).toBe(1);
    target.respondWith({});
    await own.restart();
    await site.checksDone(1);
    expect((await site.get()).status).toBe('active');
  });

  it('fails its self-check when results cannot be stored, or the scheduler has stopped', async () => {
    const own = await ownServer({ env: { PARAPET_LOG_LEVEL: 'silent' } });
    const selfCheck = async () =>
      (await own.client.call(api.system.selfTest)).checks.find(
        ({ name }) => name === 'website checks',
      );
    expect(await selfCheck()).toMatchObject({ ok: true });

    vi.spyOn(own.get(CheckRecorder), 'record').mockRejectedValueOnce(new Error('The disk is full'));
    const site = await monitor(own.client, (await webTarget()).url);
    await expect
      .poll(selfCheck)
      .toMatchObject({ ok: false, detail: expect.stringMatching(/stored/) });
    // Its lease runs out, and it is tried again.
    own.clock.advance(3 * MINUTE);
    await site.checksDone(1);
    await expect.poll(selfCheck).toMatchObject({ ok: true });

    await own.get(Routines).stop();
    const later = vi.spyOn(performance, 'now').mockReturnValue(performance.now() + MINUTE);
    onTestFinished(() => later.mockRestore());
    expect(await selfCheck()).toMatchObject({
      ok: false,
      detail: expect.stringMatching(/has not run/),
    });
  });

  it('loads the root certificates for the first HTTPS site, and not before', async () => {
    const prepare = vi.spyOn(Trust.prototype, 'prepare');
    onTestFinished(() => prepare.mockRestore());
    const [{ client }, { url }] = [await ownServer(), await webTarget()];
    await (await monitor(client, url)).checksDone(1);
    expect(prepare).not.toHaveBeenCalled();
    await (await monitor(client, url.replace('http:', 'https:'))).checksDone(1);
    expect(prepare).toHaveBeenCalled();
  });

  it("stores the rest of a batch when one site's result cannot be stored", async () => {
    const own = await ownServer({ env: { PARAPET_LOG_LEVEL: 'silent' } });
    const { url } = await webTarget();
    const [good, bad] = [await monitor(own.client, url), await monitor(own.client, url)];
    await Promise.all([good.checksDone(1), bad.checksDone(1)]);
    vi.spyOn(own.get(WebsiteAlerts), 'follow').mockImplementation(async (_, { id }) => {
      if (id === bad.id) throw new Error('Cannot be stored');
    });
    const results = await Promise.allSettled([good.check(), bad.check()]);
    expect(results.map(({ status }) => status)).toEqual(['fulfilled', 'rejected']);
  });

  it('keeps checking after the clock is set back', async () => {
    const { client, clock } = await ownServer();
    const site = await monitor(client, (await webTarget()).url);
    await site.checksDone(1);
    clock.advance(-HOUR);
    await site.checksDone(2);
    expect((await site.get()).uptime).toBe(100);
    clock.advance(4 * MINUTE);
    await site.check();
    expect((await site.get()).uptimes['24h'].coverage).toBeCloseTo((100 * 4) / (24 * 60), 1);
  });
});
