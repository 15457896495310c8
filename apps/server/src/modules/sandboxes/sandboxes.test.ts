import { api, HOUR, MINUTE } from '@parapet/core';
import { capeReportOf } from '@parapet/engines/making-reports';
import { useServer } from '@parapet/testkit';
import { analyseFile, analysisWhen } from '@parapet/testkit/analyses';
import { CAPE_MACHINE, startCape } from '@parapet/testkit/cape';
import { importText } from '@parapet/testkit/import-text';
import { describe, expect, it, onTestFinished } from 'vitest';
import { JobRunner } from '../../platform/jobs/job-runner';

const server = useServer();
const TOKEN = 'cape-token';
const SAMPLE = Buffer.from('inert\r\n--marker\0\xff', 'latin1');

async function connected(body = {}) {
  const { client } = await server.newOrganisation();
  const cape = await startCape({ token: TOKEN });
  onTestFinished(() => cape.stop());
  const sandbox = await client.call(api.sandboxes.create, {
    body: { name: 'Lab', url: `${cape.url}apiv2/`, token: TOKEN, ...body },
  });
  const environments = async () =>
    (await client.all(api.sandboxEnvironments.list)).filter(({ sandboxId }) => sandboxId);
  async function detonate() {
    const { id } = await analyseFile(client, 'in"voice.exe', SAMPLE);
    const [{ id: environmentId }] = await environments();
    return client.call(api.malwareAnalyses.detonate, { params: { id }, body: { environmentId } });
  }
  /** Lets time pass until the analysis says this. */
  const saying = ({ id }, pattern) =>
    analysisWhen(client, id, ({ summary }) => {
      if (pattern.test(summary)) return true;
      server.clock.advance(MINUTE / 2);
      server.get(JobRunner).routine.wake();
      return false;
    });
  return { client, cape, sandbox, environments, detonate, saying };
}

const hunt = (client, q) => client.all(api.events.list, { query: { q } });

describe('a CAPE server', () => {
  it('lists its machines, and never looks ready when it is not', async () => {
    const { client, cape, sandbox, environments } = await connected();
    expect(sandbox).toMatchObject({ hasToken: true, lastError: null });
    expect(await environments()).toMatchObject([
      { name: 'Lab: win10', status: 'running', os: 'windows' },
    ]);
    expect(await client.call(api.malwareAnalyses.summary)).toMatchObject({
      sandboxes: 2,
      active: 2,
    });

    const refreshed = async () => {
      await client.call(api.sandboxes.refresh, { params: { id: sandbox.id } });
      return environments();
    };
    cape.machines = [{ ...CAPE_MACHINE, locked: true }];
    expect(await refreshed()).toMatchObject([{ status: 'analyzing' }]);
    cape.machines = null;
    expect(await refreshed()).toMatchObject([
      { name: 'Lab', status: 'unknown', note: 'CAPE says: The list is off' },
    ]);
    cape.intercept = () => ({ body: '<html>' });
    expect(await refreshed()).toMatchObject([
      { status: 'unreachable', note: expect.stringMatching(/not CAPE's/) },
    ]);
    expect(await client.call(api.malwareAnalyses.summary)).toMatchObject({
      sandboxes: 2,
      active: 1,
    });
  });

  it('says when it refuses the token', async () => {
    expect((await connected({ token: 'wrong' })).sandbox.lastError).toMatch(/401/);
  });

  it('gets the sample once, is followed through trouble and a restart, and gives events', async () => {
    const { client, cape, detonate, saying } = await connected();
    await importText(client, 'list.txt', '198.51.100.77\n');
    cape.firstStatus = 'running';
    const run = await detonate();
    expect(run).toMatchObject({ status: 'pending', environment: 'Lab: win10', detonated: true });
    await saying(run, /task 1: running/);
    cape.intercept = () => ({ status: 429, headers: { 'retry-after': '30' } });
    await saying(run, /fewer requests/);
    await server.restart();
    cape.intercept = undefined;
    cape.tasks[0].status = 'reported';

    const done = await saying(run, /^Malicious/);
    expect(cape.tasks).toMatchObject([
      { name: 'in"voice.exe', bytes: SAMPLE, machine: 'win10-x64' },
    ]);
    expect(done).toMatchObject({ confidence: 0.85, stored: true, threatCategory: ['persistence'] });
    expect(done.findings.processes).toHaveLength(2);
    expect(done.related).toMatchObject([{ environment: 'built-in' }]);
    expect(
      await hunt(client, `sandbox.analysis:${run.id} and destination.ip:198.51.100.77`),
    ).toMatchObject([{ 'event.dataset': 'sandbox.connection', 'destination.port': 80 }]);
    const detectors = (await client.all(api.alerts.list)).map(({ detector }) => detector);
    expect(detectors.toSorted()).toEqual(['indicator', 'malware-analysis']);
  });

  it('makes an analysis of each task that it makes of an archive', async () => {
    const { client, cape, detonate, saying } = await connected();
    const taskOf = (name) => ({
      status: 'reported',
      report: capeReportOf({ name, sha256: name[0].repeat(64) }),
    });
    cape.tasks.push(taskOf('a.exe'), taskOf('b.exe'));
    const body = JSON.stringify({ error: [], data: { task_ids: [1, 2] } });
    cape.intercept = (path) => (path.includes('create') ? { body } : undefined);
    await saying(await detonate(), /^Malicious/);
    const runs = await client.all(api.malwareAnalyses.list, {
      query: { q: 'not environment:built-in' },
    });
    const ended = await Promise.all(runs.map(({ id }) => analysisWhen(client, id)));
    expect(ended.map(({ fileName, stored }) => `${fileName} ${stored}`).toSorted()).toEqual([
      'a.exe false',
      'b.exe false',
    ]);
  });

  const inconclusive = { status: 'failed', verdict: 'inconclusive' };

  it.each([
    [/failed analysis/, (cape) => (cape.firstStatus = 'failed_analysis')],
    [
      /CAPE says: Too big/,
      (cape) => (cape.intercept = () => ({ body: '{"error":true,"error_value":"Too big"}' })),
    ],
    [
      /not valid JSON/,
      (cape) => (cape.intercept = (path) => (/report/.test(path) ? { body: '<html>' } : undefined)),
    ],
    [/302/, (cape) => (cape.intercept = () => ({ status: 302, headers: { location: cape.url } }))],
  ])('leaves an inconclusive analysis that says %s', async (cause, spoil) => {
    const { cape, detonate, saying } = await connected();
    spoil(cape);
    expect(await saying(await detonate(), cause)).toMatchObject(inconclusive);
  });

  it('is not waited for for ever, nor after it is removed', async () => {
    const { client, cape, sandbox, detonate, saying } = await connected();
    cape.firstStatus = 'pending';
    const first = await detonate();
    await saying(first, /task 1/);
    server.clock.advance(13 * HOUR);
    expect(await saying(first, /No report came/)).toMatchObject(inconclusive);
    const second = await detonate();
    await client.call(api.sandboxes.remove, { params: { id: sandbox.id } });
    expect(await saying(second, /was removed/)).toMatchObject(inconclusive);
  });
});

it('imports a report as a file, once', async () => {
  const { client } = await server.newOrganisation();
  const report = JSON.stringify(capeReportOf({ name: 'a\0.exe', sha256: 'a'.repeat(64) }));
  const imported = await importText(client, 'report.json', report);
  expect(imported).toMatchObject({ format: 'sandbox-report', records: 4, alerts: 1 });
  expect(await importText(client, 'copy.json', report)).toMatchObject({
    records: 0,
    duplicates: 1,
  });
  expect(await client.all(api.malwareAnalyses.list)).toMatchObject([
    {
      fileName: 'a\uFFFD.exe',
      environment: 'CAPE: win10',
      stored: false,
      malicious: true,
      startTime: '2025-01-02T03:04:05.000Z',
      endTime: '2025-01-02T03:06:05.000Z',
    },
  ]);
  expect(await hunt(client, 'event.dataset:sandbox.*')).toHaveLength(3);
  const cut = await importText(client, 'cut.json', report.slice(0, -40));
  expect(cut).toMatchObject({ status: 'failed', error: expect.stringMatching(/not valid JSON/) });
});
