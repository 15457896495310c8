import { api, HOUR, MAX_SITES_ON_PAGE, MINUTE, overallState } from '@parapet/core';
import { describeOnEachDatabase, useServer } from '@parapet/testkit';
import { webTarget } from '@parapet/testkit/web-target-fixture';
import { expect, it, onTestFinished, vi } from 'vitest';
import { Database } from '../../platform/database/database';
import { SYSTEM_SCOPE } from '../../platform/database/scope';
import { monitor, watching } from '../websites/monitor.fixture';
import { SiteStates } from '../websites/site-states';
import { WebsiteRow } from '../websites/website.entity';

it.each([
  [[], 'unknown'],
  [['up', 'up'], 'up'],
  [['up', 'unknown', 'maintenance'], 'unknown'],
  [['up', 'maintenance'], 'maintenance'],
  [['degraded', 'unknown'], 'degraded'],
  [['down', 'up'], 'partial'],
  [['down'], 'down'],
])('judges %j as %s overall', (states, overall) => expect(overallState(states)).toBe(overall));

describeOnEachDatabase('status pages', (database) => {
  const server = useServer({ database });
  const watch = watching(server);
  let made = 0;

  async function publish(client, body) {
    const name = `page-${++made}`;
    const { id } = await client.call(api.statusPages.create, {
      body: { name, published: true, ...body },
    });
    const fetchPublic = (path = '') => fetch(`${server.url}/api/status/${name}${path}`);
    const read = async () => (await fetchPublic()).json();
    return {
      id,
      name,
      fetchPublic,
      read,
      services: async () => (await read()).groups.flatMap(({ services }) => services),
      edit: (changes) => client.call(api.statusPages.update, { params: { id }, body: changes }),
    };
  }

  const addJob = (client, name, more = {}) =>
    client.call(api.websites.create, { body: { type: 'push', name, tags: ['Public'], ...more } });

  it('answers for an unpublished page as for an absent one, from the moment it is withdrawn', async () => {
    const { client, site } = await watch();
    const page = await publish(client, { groups: [{ websiteIds: [site.id] }] });
    const [service] = await page.services();
    expect(service).toMatchObject({ name: 'Shop', state: 'up', uptimes: { '90d': 100 } });
    expect(service.upSeconds.slice(0, 88)).toEqual(Array(88).fill(0));

    await page.edit({ published: false });
    const absent = await (await fetch(`${server.url}/api/status/absent`)).text();
    for (const path of ['', `/badges/${service.key}/state.svg`]) {
      const reply = await page.fetchPublic(path);
      expect([reply.status, await reply.text()]).toEqual([404, absent]);
    }
    expect(await client.call(api.statusPages.badges, { params: { id: site.id } })).toEqual([]);
  });

  it('gives away no address, credential, id, error or window name', async () => {
    const { client, organisation } = await server.newOrganisation();
    const target = await webTarget({ behaviour: { status: 503 } });
    const { host, port } = new URL(target.url);
    const url = `http://${host}/marker-path?key=marker-query`;
    const site = await monitor(client, url, {
      name: host,
      failuresBeforeAlert: 1,
      authMethod: 'basic',
      authUser: 'marker-user',
      authSecret: 'marker-password',
    });
    await site.checksDone(1);
    const job = await addJob(client, 'Backups', { failuresBeforeAlert: 1, description: 'marker' });
    await fetch(`${job.pushUrl}?status=down&msg=marker-error`);
    const startsAt = server.clock.iso(2 * HOUR);
    await client.call(api.maintenanceWindows.create, {
      body: {
        name: 'marker-window',
        timeZone: 'UTC',
        date: startsAt.slice(0, 10),
        time: startsAt.slice(11, 16),
        durationMinutes: 30,
        tags: ['public'],
      },
    });
    const page = await publish(client, { groups: [{ websiteIds: [site.id], tags: ['public'] }] });

    const status = await page.read();
    expect(status).toMatchObject({
      state: 'down',
      outages: [{ service: 'Backups', endedAt: null }, { service: 'Service 1' }],
      maintenance: [{ services: ['Backups'], startsAt: `${startsAt.slice(0, 16)}:00.000Z` }],
    });
    const [{ badges }] = await client.call(api.statusPages.badges, { params: { id: site.id } });
    const images = await Promise.all(badges.map(async (one) => (await fetch(one.url)).text()));
    expect(images.filter((image) => image.startsWith('<svg'))).toHaveLength(6);
    const shown = JSON.stringify([status, badges.map((one) => new URL(one.url).pathname), images]);
    for (const secret of [
      'marker',
      '127.0.0.1',
      `:${port}"`,
      site.id,
      job.id,
      page.id,
      organisation.id,
    ])
      expect(shown).not.toContain(secret);

    await page.edit({ publicNames: { [site.id]: 'shop.example' } });
    expect((await page.services())[0].name).toBe('shop.example');
  });

  it("shows neither a classified website nor another organisation's", async () => {
    const { client, organisation } = await server.newOrganisation();
    const cleared = server.client.with({ organisation: organisation.id });
    const open = await addJob(client, 'Open');
    const secret = await addJob(cleared, 'Secret');
    const classify = ({ id }) =>
      server
        .get(Database)
        .write(SYSTEM_SCOPE, (tx) =>
          tx.of(WebsiteRow).update({ id }, { classification: 'secret' }),
        );
    await classify(secret);
    const foreign = await addJob((await server.newOrganisation()).client, 'Foreign');
    for (const { id } of [secret, foreign])
      await expect(publish(cleared, { groups: [{ websiteIds: [id] }] })).rejects.toThrow(
        'no unclassified website',
      );
    const groups = [{ websiteIds: [open.id] }, { tags: ['public'] }];
    const page = await publish(cleared, { groups });
    expect(await page.services()).toMatchObject([{ name: 'Open' }]);

    await classify(open);
    await page.edit({ groups });
    expect(await page.read()).toMatchObject({ state: 'unknown', groups: [] });
  });

  it('draws a paused, unchecked or overdue site as unknown', async () => {
    const { client, site } = await watch();
    const job = await addJob(client, 'Unchecked');
    const page = await publish(client, { groups: [{ websiteIds: [site.id, job.id] }] });
    expect(await page.read()).toMatchObject({ state: 'unknown' });
    expect(await page.services()).toMatchObject([
      { state: 'up' },
      { state: 'unknown', uptimes: { '24h': null } },
    ]);

    // The reader alone sees a later time, so the scheduler does not catch up.
    const reader = server.get(SiteStates);
    onTestFinished(() => void (reader.clock = server.clock));
    reader.clock = { now: () => new Date(server.clock.now().getTime() + 30 * MINUTE) };
    await page.edit({});
    expect((await page.services())[0]).toMatchObject({ state: 'unknown', responseTime: null });

    reader.clock = server.clock;
    await site.edit({ monitoringEnabled: false });
    await page.edit({});
    expect((await page.services())[0].state).toBe('unknown');
  });

  it('works a page out once for many readers, and again when that is old', async () => {
    const { client } = await server.newOrganisation();
    const job = await addJob(client, 'Job');
    const page = await publish(client, { groups: [{ tags: ['public'] }] });
    const reads = vi.spyOn(server.get(SiteStates), 'states');
    onTestFinished(() => reads.mockRestore());
    await Promise.all(Array.from({ length: 20 }, page.read));
    expect(reads).toHaveBeenCalledOnce();
    await fetch(job.pushUrl);
    server.clock.advance(10_000);
    expect((await page.read()).state).toBe('up');
  });

  it('keeps to its limit of websites, and is not called up beyond it', async () => {
    const { client } = await server.newOrganisation();
    const groups = [{ tags: ['public'] }];
    const page = await publish(client, { groups });
    await Promise.all(
      Array.from({ length: MAX_SITES_ON_PAGE + 1 }, (_, n) => addJob(client, `Job ${n}`)),
    );
    expect(await page.services()).toHaveLength(MAX_SITES_ON_PAGE);
    expect((await page.read()).omitted).toBe(1);
    await expect(publish(client, { groups })).rejects.toThrow('1 too many');
  });

  it('gives a name to one page of the install', async () => {
    const { name } = await publish((await server.newOrganisation()).client, {});
    const other = await publish((await server.newOrganisation()).client, {});
    await expect(other.edit({ name: name.toUpperCase() })).rejects.toMatchObject({ status: 409 });
    await expect(other.edit({ name: '../x' })).rejects.toMatchObject({ status: 400 });
  });

  it('serves badges to other sites, with names as text and the grade only if asked', async () => {
    const { client, site } = await watch({}, { name: '<b>"A" & \uFFFFB' });
    const page = await publish(client, { groups: [{ websiteIds: [site.id] }] });
    const [{ key, grade }] = await page.services();
    const reply = await page.fetchPublic(`/badges/${key}/uptime-30d.svg`);
    expect(Object.fromEntries(reply.headers)).toMatchObject({
      'content-type': 'image/svg+xml; charset=utf-8',
      'cross-origin-resource-policy': 'cross-origin',
      'cache-control': 'public, max-age=30',
    });
    expect(await reply.text()).toContain('>&lt;b&gt;&quot;A&quot; &amp; B uptime 30d: 100%<');

    expect(grade).toBeNull();
    expect((await page.fetchPublic(`/badges/${key}/grade.svg`)).status).toBe(404);
    await site.check();
    await page.edit({ showGrades: true });
    const graded = await (await page.fetchPublic(`/badges/${key}/grade.svg`)).text();
    expect(graded).toContain(`security: ${(await site.get()).securityGrade}<`);
  });
});
