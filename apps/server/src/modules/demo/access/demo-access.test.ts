import { api, DAY, EVERY_ORGANISATION, SECURITY_EVENTS_QUERY } from '@parapet/core';
import { useServer } from '@parapet/testkit';
import { expect, it } from 'vitest';

const server = useServer({ demo: true });
const everywhere = () => server.client.with({ organisation: EVERY_ORGANISATION });
const summary = () => everywhere().call(api.accessSummary.get);

it("signs the demo's users in, has one guessed at, and repeats only the sign-ins", async () => {
  const figures = {
    users: 4,
    activeSessions: 4,
    successfulLogins: 4,
    mfaCoverage: { count: 2, of: 4 },
  };
  await expect.poll(summary, { timeout: 25_000 }).toMatchObject({ ...figures, failedLogins: 5 });
  expect(
    await everywhere().call(api.alerts.list, { query: { q: SECURITY_EVENTS_QUERY } }),
  ).toMatchObject([{ title: 'Repeated failed sign-ins for demo-viewer', count: 5 }]);

  await server.stop();
  server.clock.advance(DAY + 1);
  await server.start();
  await expect.poll(summary, { timeout: 25_000 }).toMatchObject({ ...figures, failedLogins: 0 });
  expect(await everywhere().call(api.organisations.list)).toHaveLength(2);
});
