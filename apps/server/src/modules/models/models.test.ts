import { api, DAY, HOUR, SECOND } from '@parapet/core';
import { importText, useServer } from '@parapet/testkit';
import { describe, expect, it, vi } from 'vitest';
import { Database } from '../../platform/database/database';
import { organisationScope } from '../../platform/database/scope';
import { Retention } from '../../platform/time/retention';
import { Baselines } from './baselines';
import { ModelStateRow } from './model.entity';
import { saveStates } from './states';

const server = useServer();
const START = Date.parse('2025-03-03T09:00:00Z');
const params = { id: 'password-guessing' };

const signIn = (at: number, outcome: string): string =>
  JSON.stringify({
    '@timestamp': new Date(START + at),
    'event.category': 'authentication',
    'event.action': 'login',
    'event.outcome': outcome,
    'user.name': 'ann',
    'host.name': 'web1',
    'source.ip': '203.0.113.5',
  });
const failures = (count: number, from = 0): string[] =>
  Array.from({ length: count }, (_, index) => signIn((from + index) * SECOND, 'failure'));
const SUCCESS = signIn(60 * SECOND, 'success');

async function tenant() {
  const { client, organisation } = await server.newOrganisation();
  const model = (id = params.id) => client.call(api.models.get, { params: { id } });
  return {
    client,
    organisation,
    model,
    log: (...lines: string[]) => importText(client, 'auth.jsonl', `${lines.join('\n')}\n`),
    alerts: () => client.all(api.alerts.list, { query: { status: 'all', q: 'detector:model*' } }),
    change: (body) => client.call(api.models.update, { params, body }),
    retrain: async () => {
      await client.call(api.models.retrain, { params });
      await vi.waitUntil(async () => !(await model()).retraining, {
        timeout: 20_000,
        interval: 30,
      });
      expect((await model()).retrainingError).toBeNull();
    },
  };
}

describe('detecting', () => {
  it('adds up batches that arrive together and live, and explains the alert', async () => {
    const { client, log, alerts, model } = await tenant();
    expect(await model()).toMatchObject({ status: 'idle', lastTrained: null, accuracy: null });
    // So long that it is judged in a worker.
    const padding = Array<string>(2500).fill('{"message":"fine"}');
    await Promise.all([
      log(...failures(4), ...padding),
      log(...failures(4, 4)),
      log(...failures(4, 8)),
    ]);
    expect(await alerts()).toEqual([]);
    await client.call(api.intake.events, { query: { host: 'web1' }, file: Buffer.from(SUCCESS) });

    const [alert] = await alerts();
    expect(alert).toMatchObject({ detector: 'model:password-guessing', source: '203.0.113.5' });
    const { explanation } = await client.call(api.alerts.get, { params: { id: alert.id } });
    expect(explanation.figures).toContainEqual(expect.objectContaining({ value: 12 }));
    expect(explanation.chart.points).not.toEqual([]);
    expect(await model()).toMatchObject({
      status: 'active',
      events: 13,
      alerts: 1,
      accuracy: null,
    });
    expect(await client.call(api.metrics.get)).toMatchObject({ aiDetections: 1 });
    const [{ query, indicators }] = (await client.call(api.models.patterns)).patterns;
    expect(indicators).toContain('203.0.113.5');
    expect(await client.all(api.alerts.list, { query: { q: query } })).toEqual([alert]);

    await client.call(api.alerts.close, { params: { id: alert.id }, body: { verdict: 'false' } });
    expect(await model()).toMatchObject({ accuracy: 0, judged: 1 });
  });

  it('sees nothing while off, and makes up for it by retraining, which repeats nothing', async () => {
    const { client, log, alerts, model, change, retrain } = await tenant();
    await client.call(api.models.configure, { body: { enabled: false } });
    await log(...failures(6), SUCCESS);
    expect(await model()).toMatchObject({ status: 'off', enabled: true, events: 0 });
    await expect(retrain()).rejects.toThrow('AI Threat Detection is off');

    await client.call(api.models.configure, { body: { enabled: true } });
    await change({ parameters: { failures: 5 } });
    await retrain();
    const found = await alerts();
    expect(found).toMatchObject([{ status: 'open' }]);
    const closed = await client.call(api.alerts.close, {
      params: { id: found[0].id },
      body: { verdict: 'true' },
    });
    await retrain();
    expect(await alerts()).toMatchObject([
      { id: closed.id, status: 'closed', count: found[0].count },
    ]);
    expect(await model()).toMatchObject({ events: 7, accuracy: 1 });
  });

  it('learns a baseline, keeps it from those cleared for less, and says how far it is', async () => {
    const { client, organisation, log, model } = await tenant();
    await log(...[0, 1, 2, 3].map((day) => signIn(day * DAY + HOUR, 'success')));
    expect(await model('new-behaviour')).toMatchObject({ status: 'training', progress: 0.4 });
    const query = { kind: 'user', name: 'ANN' } as const;
    const { baseline } = await client.call(api.baselines.get, { query });
    expect(baseline).toMatchObject({ activeDays: 4, daysNeeded: 10, isLearning: true });
    expect(baseline.hours[10]).toBe(4);
    const learning = () => client.call(api.baselines.list, { query: { q: 'isLearning:true' } });
    expect(await learning()).toMatchObject([{ name: 'ann', daysNeeded: 10 }]);
    await client.call(api.models.update, {
      params: { id: 'new-behaviour' },
      body: { parameters: { learningDays: 4 } },
    });
    expect(await learning()).toEqual([]);

    const scope = organisationScope(organisation.id);
    await server
      .get(Database)
      .write(scope, (tx) => tx.of(ModelStateRow).update({}, { classification: 'secret' }));
    expect(
      await server.get(Baselines).get({ ...scope, clearance: 'confidential' }, query),
    ).toBeNull();
    expect(await server.get(Baselines).get(scope, query)).toMatchObject({
      classification: 'secret',
    });
  });

  it('forgets what it learnt once the events are gone', async () => {
    const { organisation } = await tenant();
    const scope = organisationScope(organisation.id);
    const owner = { organisationId: organisation.id, classification: 'unclassified' } as const;
    const state = { model: 'beaconing', part: 'any', data: '{}' } as const;
    const yesterday = new Date(Date.now() - DAY).toISOString();
    await server.get(Database).write(scope, (tx) => saveStates(tx, owner, [state], yesterday));
    await server.get(Retention).prune();
    expect(await server.get(Database).read(scope).of(ModelStateRow).count()).toBe(0);
  });
});

describe('tuning', () => {
  it("refuses what is out of range or unknown, and keeps to one organisation's models", async () => {
    const [ours, theirs] = [await tenant(), await tenant()];
    const values = async (one) => (await one.model()).parameters.map(({ value }) => value);
    const defaults = await values(ours);
    await expect(ours.change({ parameters: { accounts: 9, failures: 2 } })).rejects.toThrow(
      /failures: .* whole number from 3 to 1000/,
    );
    await expect(ours.change({ parameters: { fails: 20 } })).rejects.toThrow('has no "fails"');
    expect(await values(ours)).toEqual(defaults);

    await ours.change({ parameters: { failures: 20 } });
    expect(await ours.change({ enabled: false })).toMatchObject({ status: 'off' });
    expect(await values(ours)).toEqual([20, ...defaults.slice(1)]);
    expect(await values(theirs)).toEqual(defaults);
    expect(await ours.change({ reset: true })).toMatchObject({ enabled: false });
    expect(await values(ours)).toEqual(defaults);
  });
});
