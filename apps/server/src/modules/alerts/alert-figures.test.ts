import { api, DAY, HOUR } from '@parapet/core';
import { describeOnEachDatabase, useServer } from '@parapet/testkit';
import { expect, it } from 'vitest';
import { Database } from '../../platform/database/database';
import { SYSTEM_SCOPE } from '../../platform/database/scope';
import { AlertsService } from './alerts.service';

// Only ever looked up in the offline data.
const [AMERICAN, GERMAN] = ['8.8.8.8', '141.1.1.1'];

describeOnEachDatabase('figures about alerts', (database) => {
  const server = useServer({ database });
  let keys = 0;
  const raise = ({ id }, ...findings) =>
    server.get(Database).write(SYSTEM_SCOPE, (tx) =>
      server.get(AlertsService).raise(
        tx,
        findings.map((finding) => ({
          organisationId: id,
          detector: 'test',
          key: String(++keys),
          title: 'A finding',
          description: '',
          severity: 'low',
          category: 'suspicious',
          count: 1,
          firstSeen: server.clock.iso(),
          lastSeen: server.clock.iso(),
          evidence: [],
          ...finding,
        })),
      ),
    );

  it('counts alerts by their outside end, and each figure finds its alerts', async () => {
    const { organisation, client } = await server.newOrganisation();
    await raise(
      organisation,
      { source: AMERICAN, target: '10.0.0.5', severity: 'high' },
      { source: '192.168.1.2', target: `::ffff:${AMERICAN}` },
      { source: AMERICAN, target: GERMAN, signature: '141.1.1.0/24' },
      { source: 'fd00::1', target: '127.0.0.1:8080' },
      { source: '203.0.113.7', target: '10.0.0.5' },
      { source: 'a-host', target: '12345' },
    );
    const counted = await client.call(api.alerts.countries);
    expect(counted).toMatchObject({
      total: 6,
      countries: [
        { country: 'US', threats: 2, level: 'high' },
        { country: 'DE', threats: 1, level: 'low' },
      ],
      private: { threats: 1 },
      unknown: { threats: 1 },
      withoutAddress: { threats: 1 },
    });
    const { regions, countries, unknown, withoutAddress } = counted;
    const tallies = [...regions, ...countries, counted.private, unknown, withoutAddress];
    for (const { query: q, threats } of tallies)
      expect((await client.page(api.alerts.list, { query: { q } })).total).toBe(threats);

    const query = { region: 'america', q: 'severity >= high' };
    expect(await client.call(api.alerts.countries, { query })).toMatchObject({
      total: 1,
      regions: [{ region: 'americas', query: 'region:americas and (severity >= high)' }],
    });
  });

  it('forecasts from the days since the organisation began, and from no earlier ones', async () => {
    server.clock.advance(100 * DAY);
    const { organisation, client } = await server.newOrganisation();
    const forecast = () => client.call(api.alerts.forecast);
    expect(await forecast()).toEqual({
      history: [],
      horizons: [
        { days: 1, neededDays: 28, prediction: null },
        { days: 7, neededDays: 42, prediction: null },
        { days: 30, neededDays: 90, prediction: null },
      ],
    });
    server.clock.advance(3 * HOUR);
    for (let day = 0; day < 28; day += 1) {
      await raise(organisation, ...(day % 7 === 0 ? [{}, {}, {}, {}] : [{}]));
      server.clock.advance(day < 27 ? DAY : 22 * HOUR);
    }
    const { history, horizons } = await forecast();
    expect(history.map(({ alerts }) => alerts).join('')).toBe('4111111'.repeat(4));
    expect(horizons.map(({ prediction }) => prediction)).toMatchObject([
      { expected: 4, risk: 'high', method: 'weekday' },
      null,
      null,
    ]);
  });
});
