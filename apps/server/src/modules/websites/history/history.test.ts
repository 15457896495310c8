import { api, DAY, HOUR, MINUTE, SECOND } from '@parapet/core';
import { describeOnEachDatabase, ownServer, useServer } from '@parapet/testkit';
import { webTarget } from '@parapet/testkit/web-target-fixture';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Retention } from '../../../platform/time/retention';
import { monitor, watching } from '../monitor.fixture';
import { NOT_WATCHED, observe, openSpan } from './spans';

const DOWN = { status: 503 };
// Long enough that only the test's own checks run.
const BY_HAND = { checkInterval: 30 * 86_400, retryInterval: 3600, securityScanning: false };
const minutes = (milliseconds: number) => Math.round(milliseconds / MINUTE);

describeOnEachDatabase('uptime', (database) => {
  const server = useServer({ database });

  async function watch(settings = {}) {
    const watched = await watching(server)({}, { ...BY_HAND, ...settings });
    const after = (milliseconds: number, behaviour = {}) => {
      server.clock.advance(milliseconds);
      watched.target.respondWith(behaviour);
      return watched.site.check();
    };
    return { ...watched, after };
  }

  it.each(['stopped', 'paused'])(
    'is weighted by time, and leaves out five hours of being %s',
    async (gap) => {
      const { site, target, client, after } = await watch({
        failuresBeforeAlert: 1,
        uptimeThreshold: 99.9,
      });
      await after(60 * MINUTE);
      await (gap === 'stopped' ? server.stop() : site.edit({ monitoringEnabled: false }));
      server.clock.advance(300 * MINUTE);
      target.respondWith(DOWN);
      await (gap === 'stopped'
        ? server.start().then(() => site.check())
        : site.edit({ monitoringEnabled: true }));
      await site.checksDone(3);
      await site.check(5);
      await after(30 * MINUTE);
      await after(30 * MINUTE);

      const { uptime, uptimes } = await site.get();
      expect(uptime).toBeCloseTo(75, 0);
      expect(uptimes['24h']).toMatchObject({
        coverage: expect.closeTo(8.3, 0),
        belowThreshold: true,
        budgetMs: 86_400,
      });
      expect(['24h', '30d'].map((window) => minutes(uptimes[window].budgetLeftMs))).toEqual([
        -29, 13,
      ]);
      expect((await client.call(api.metrics.get)).systemUptime).toMatch(/^7[45](\.\d+)?%$/);
      const [outage, ...others] = await site.outages();
      expect([minutes(outage.durationMs), outage.cause, others]).toEqual([
        30,
        expect.stringContaining('503'),
        [],
      ]);
      const { timeline } = await site.history('24h');
      expect(minutes(timeline.reduce((sum, { upMs }) => sum + upMs, 0))).toBe(90);
      expect(timeline.slice(-6, -2).map(({ upMs, downMs }) => upMs + downMs)).toEqual([0, 0, 0, 0]);
    },
  );

  it('loses nothing to a failure that a retry overcomes, and dates an outage from its first failure', async () => {
    const { site, after } = await watch();
    await after(MINUTE, DOWN);
    await after(MINUTE);
    expect([(await site.get()).uptime, await site.outages()]).toEqual([100, []]);
    const [first] = await after(MINUTE, DOWN);
    await after(MINUTE, DOWN);
    await after(MINUTE, DOWN);
    expect(await site.outages()).toMatchObject([{ startedAt: first.checkedAt, endedAt: null }]);
    const [recovery] = await after(MINUTE);
    expect(await site.outages()).toMatchObject([{ endedAt: recovery.checkedAt }]);
    expect((await site.get()).uptime).toBeCloseTo(50, -1);
  });

  it('lets an outage leave each window in turn, and keeps latency by the day once the checks are gone', async () => {
    const { site, after } = await watch({ failuresBeforeAlert: 1 });
    await after(0, DOWN);
    await after(50 * MINUTE);
    await after(20 * DAY);
    await after(20 * DAY);
    await server.get(Retention).prune();

    const { uptimes } = await site.get();
    expect(Object.values(uptimes).map(({ downMs }) => minutes(downMs))).toEqual([0, 0, 0, 50]);
    expect(uptimes['30d']).toMatchObject({ percent: 100, coverage: expect.closeTo(100, 1) });
    expect(await site.logs()).toHaveLength(2);
    const { step, latency, timeline } = await site.history('90d');
    const total = (field) => latency.reduce((sum, point) => sum + point[field], 0);
    expect([step, total('checks'), total('failures'), timeline.length]).toEqual(['day', 5, 1, 90]);
    expect(latency.at(-1)).toMatchObject({
      mean: (await site.get()).responseTime,
      timings: (await site.get()).timings,
    });
    expect((await site.history('7d')).latency).toHaveLength(1);
  });

  it('keeps its history through a start with the clock years behind', async () => {
    const { site, after } = await watch({ failuresBeforeAlert: 1 });
    await after(30 * MINUTE, DOWN);
    await after(30 * MINUTE);
    await after(30 * MINUTE);
    await server.stop();
    server.clock.advance(-900 * DAY);
    await server.start();
    await site.checksDone(5);
    expect((await site.get()).uptimes['24h']).toMatchObject({ percent: 100, downMs: 0 });
    server.clock.advance(900 * DAY);
    const { percent, downMs } = (await site.get()).uptimes['24h'];
    expect([Math.round(percent), minutes(downMs)]).toEqual([67, 30]);
    expect(await site.outages()).toHaveLength(1);
  });

  it("shows the mean of the sites' uptimes, so that a new site is not drowned out", async () => {
    const { client } = await watching(server)(DOWN, { failuresBeforeAlert: 1 });
    await (await monitor(client, (await webTarget()).url)).checksDone(1);
    expect((await client.call(api.metrics.get)).systemUptime).toBe('50%');
  });

  it('counts a maintenance window as unknown, opens no alert in it, and catches up at its end', async () => {
    const { site, client, target, after } = await watch({ failuresBeforeAlert: 1, tags: ['Prod'] });
    const untagged = await monitor(client, target.url, {
      ...BY_HAND,
      name: 'Other',
      alertsEnabled: false,
    });
    const [date, time] = server.clock.iso(11 * MINUTE).split('T');
    const body = {
      name: 'Upgrade',
      timeZone: 'UTC',
      date,
      time: time.slice(0, 5),
      durationMinutes: 30,
      tags: ['prod'],
    };
    const { active, startsAt, endsAt } = await client.call(api.maintenanceWindows.create, { body });
    expect(active).toBe(false);

    target.respondWith(DOWN);
    server.clock.advance(20 * MINUTE);
    await expect.poll(site.get).toMatchObject({ state: 'maintenance', status: 'active' });
    await after(MINUTE, DOWN);
    expect([await site.alerts(), (await untagged.get()).state]).toEqual([[], 'up']);
    const { createdAt, uptimes, recentChecks } = await site.get();
    expect(recentChecks.map(({ status }) => status)).toEqual(['ok', 'unknown', 'unknown']);
    expect((uptimes['24h'].coverage * DAY) / 100).toBeCloseTo(
      Date.parse(startsAt) - Date.parse(createdAt),
      -4,
    );

    server.clock.advance(Date.parse(endsAt) - server.clock.now() + SECOND);
    await expect.poll(site.alerts).toMatchObject([{ title: 'Shop is down', tags: ['Prod'] }]);
    expect((await site.outages())[0].startedAt >= endsAt).toBe(true);
    expect(await client.call(api.maintenanceWindows.list)).toMatchObject([
      { active: false, startsAt: null },
    ]);
  });

  it("refuses a window in an unknown zone, or for another organisation's site", async () => {
    const [{ site }, { client }] = [await watch(), await server.newOrganisation()];
    const body = {
      name: 'Nightly',
      timeZone: 'UTC',
      repeat: 'daily',
      time: '02:30',
      durationMinutes: 5,
      everyWebsite: true,
    };
    const create = (changes) =>
      client.call(api.maintenanceWindows.create, { body: { ...body, ...changes } });
    await expect(create({ timeZone: 'Europe/Atlantis' })).rejects.toThrow('timeZone');
    await expect(create({ websiteIds: [site.id] })).rejects.toThrow('no website with the id');
  });
});

it('keeps only so many logs, failures apart, and then charts the day by its hours', async () => {
  const server = await ownServer({ env: { PARAPET_CHECK_LOGS_KEPT: '2' } });
  const { site, target } = await watching(server)(DOWN, BY_HAND);
  target.respondWith({});
  await site.check(4);
  expect(await site.history('24h')).toMatchObject({ step: 'check', latency: { length: 5 } });
  server.clock.advance(HOUR);
  await server.get(Retention).prune();
  expect((await site.logs()).map(({ status }) => status)).toEqual(['ok', 'ok', 'critical']);
  expect((await site.history('24h')).step).toBe('hour');
});

it('never books a moment twice, whatever the checks say', () => {
  const check = fc.record({
    wait: fc.integer({ min: 2, max: 1000 }),
    state: fc.constantFrom('up', 'down', 'retrying', 'unknown', 'maintenance'),
    held: fc.constantFrom(null, 0.5, 1, 1, 1),
  });
  const property = fc.property(fc.array(check, { maxLength: 40 }), (checks) => {
    let [watch, at] = [NOT_WATCHED, 0];
    const spans = [];
    for (const { wait, state, held } of checks) {
      const heldUntil = held && at + Math.floor(wait * held);
      const step = observe(watch, { at: (at += wait), state, heldUntil });
      watch = step.watch;
      spans.push(step.ended);
    }
    const edges = [...spans, openSpan(watch)].filter(Boolean).flatMap(({ from, to }) => [from, to]);
    expect([...edges, at + 1]).toEqual([...edges, at + 1].toSorted((a, b) => a - b));
  });
  fc.assert(property, { seed: 4, numRuns: 300 });
});
