import { api, DAY, HOUR, MINUTE } from '@parapet/core';
import { useServer } from '@parapet/testkit';
import { webTarget } from '@parapet/testkit/web-target-fixture';
import { expect, it } from 'vitest';
import { monitor, watching } from '../monitor.fixture';

const server = useServer();

/** It opened five minutes ago. */
function openDaily(client, { id }) {
  const time = server.clock.iso(-5 * MINUTE).slice(11, 16);
  const schedule = { timeZone: 'UTC', repeat: 'daily', time, durationMinutes: 30 };
  const body = { name: 'Nightly', ...schedule, websiteIds: [id] };
  return client.call(api.maintenanceWindows.create, { body });
}

it('sees a job that runs in every window, and misses it when it stops', async () => {
  const { client } = await server.newOrganisation();
  const settings = { type: 'push', checkInterval: 86_400, failuresBeforeAlert: 1 };
  const job = await monitor(client, '', settings);
  await openDaily(client, job);
  await fetch(job.pushUrl);
  expect((await job.get()).state).toBe('up');

  server.clock.advance(DAY + MINUTE);
  await expect.poll(job.get).toMatchObject({ state: 'maintenance' });
  server.clock.advance(Date.parse((await job.get()).nextCheckAt) - server.clock.now());
  await expect.poll(job.alerts).toMatchObject([{ title: 'Shop is down' }]);
});

it('does not let a reference in maintenance excuse an outage', async () => {
  const { client, target, site } = await watching(server)({}, { failuresBeforeAlert: 1 });
  const outside = await webTarget();
  await openDaily(client, await monitor(client, outside.url, { name: 'Uplink', reference: true }));
  await Promise.all([target.stop(), outside.stop()]);
  await site.check();
  expect(await site.alerts()).toMatchObject([{ title: 'Shop is down' }]);
});

it('ends a maintenance that closed while the server was off', async () => {
  const { client, site } = await watching(server)({}, { checkInterval: 86_400 });
  await openDaily(client, site);
  await expect.poll(site.get).toMatchObject({ state: 'maintenance' });
  await server.stop();
  server.clock.advance(HOUR);
  await server.start();
  await expect.poll(site.get).toMatchObject({ state: 'up' });
});
