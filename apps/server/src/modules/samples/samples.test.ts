import { createHash } from 'node:crypto';
import { existsSync, statSync } from 'node:fs';
import { api, DAY, ruleDetector } from '@parapet/core';
import { fileOfSample, lockedZip, SAMPLE_LIMITS } from '@parapet/engines';
import { ownServer, useServer } from '@parapet/testkit';
import { analyseFile, analysisWhen } from '@parapet/testkit/analyses';
import { zipOf } from '@parapet/testkit/archives';
import { importText } from '@parapet/testkit/import-text';
import { describe, expect, it, vi } from 'vitest';
import { Evidence } from '../../platform/blobs/evidence';
import { organisationScope } from '../../platform/database/scope';
import { Retention } from '../../platform/time/retention';
import { FileScans } from '../cases/file-scans';
import { ImportsService } from '../imports/imports.service';
import { Rescans } from './rescans';

const server = useServer();
const analyses = api.malwareAnalyses;

const hash = (algorithm, content) => createHash(algorithm).update(content).digest('hex');
const script = (line) => `#!/bin/sh\necho ${line}\n`;
const ruleOf = (name, marker) =>
  `rule ${name} { meta: severity = "high" strings: $marker = "${marker}" condition: $marker }`;
const addRule = (client, text) => client.call(api.rules.create, { body: { text } });
const alertsOf = (client) => client.all(api.alerts.list);
const actionsOf = async (client) =>
  (await client.all(api.audit.list))
    .map(({ action }) => action)
    .filter((a) => a.startsWith('sample'));
const newClient = async () => (await server.newOrganisation()).client;

describe('an imported sample', () => {
  it('is told by its content, and is clean by the steps that it names', async () => {
    const client = await newClient();
    const imported = await importText(client, 'hello', script('hello'));
    expect(imported).toMatchObject({ format: 'sample', records: 1, alerts: 0, warnings: [] });
    const analysis = await client.call(analyses.get, { params: { id: imported.id } });
    expect(analysis).toMatchObject({ status: 'completed', verdict: 'clean', stored: true });
    expect(analysis.summary).toMatch(/^Nothing found by .*YARA/);
    expect(analysis.summary).not.toMatch(/Intelligence/);
    expect(statSync(server.get(Evidence).pathOf(analysis.sha256)).mode & 0o777).toBe(0o600);
  });

  it('is malicious for a listed hash inside it, with one alert however often it comes', async () => {
    const client = await newClient();
    const inner = script('listed');
    await importText(client, 'hashes.txt', `${hash('md5', inner)}\n`);
    const event = { '@timestamp': new Date(), 'file.hash.sha256': hash('sha256', inner) };
    await importText(client, 'seen.jsonl', `${JSON.stringify({ ...event, message: 'ran' })}\n`);
    const archive = await lockedZip({ name: 'run.sh', bytes: Buffer.from(inner) }, 'infected');

    const first = await analyseFile(client, 'parcel.zip', archive);
    expect(first).toMatchObject({ verdict: 'malicious', imported: { records: 2, alerts: 1 } });
    expect(first.summary).toBe('Malicious: The hash of run.sh is listed by hashes.txt');
    const alert = await client.call(api.alerts.get, { params: { id: first.alertId } });
    expect(alert).toMatchObject({ title: 'Malicious file parcel.zip', severity: 'high' });
    expect(alert.evidence).toMatchObject([{ message: 'ran' }]);

    await client.call(api.alerts.close, { params: { id: alert.id }, body: { verdict: 'true' } });
    const again = await analyseFile(client, 'parcel.zip', archive);
    expect(again).toMatchObject({ id: first.id, imported: { duplicates: 2, alerts: 0 } });
    const renamed = await analyseFile(client, 'other.zip', archive);
    expect(renamed).toMatchObject({ alertId: alert.id, related: [{ id: first.id }] });
    expect(await alertsOf(client)).toEqual([]);
    const counted = { analyses: 2, malware: 2, accuracy: 1, judged: 1 };
    expect(await client.call(analyses.summary)).toMatchObject(counted);
  });

  it('has its values looked up and hunted, even one that looks like noise', async () => {
    const client = await newClient();
    await importText(client, 'list.txt', 'inert-marker.cc\n');
    const event = { '@timestamp': new Date(), 'source.ip': '198.51.100.9' };
    await importText(client, 'seen.jsonl', `${JSON.stringify(event)}\n`.repeat(2));
    const { verdict, files } = await analyseFile(
      client,
      'a.txt',
      'inert-marker.cc\n198.51.100.9\n',
    );
    expect(verdict).toBe('suspicious');
    expect(files[0].values).toMatchObject([
      { value: 'inert-marker.cc', offset: 0, listedBy: ['list.txt'], events: 0 },
      { value: '198.51.100.9', listedBy: [], events: 2 },
    ]);
    const stranger = await analyseFile(
      await newClient(),
      'a.txt',
      'inert-marker.cc\n198.51.100.9\n',
    );
    expect(stranger.files[0].values).toMatchObject([{ listedBy: [], events: 0 }]);
  });

  it('is inconclusive while locked, and is opened and read with its password', async () => {
    const client = await newClient();
    const bytes = Buffer.from(script('behind a password'));
    const locked = await analyseFile(
      client,
      'a.zip',
      await lockedZip({ name: 'a.sh', bytes }, 's3'),
    );
    expect(locked.verdict).toBe('inconclusive');
    expect(locked.imported.warnings).toEqual([expect.stringMatching(/^Inconclusive: .*encrypted/)]);

    const params = { id: locked.id, index: '1' };
    await expect(client.call(analyses.bytes, { params })).rejects.toMatchObject({ status: 404 });
    const waiting = await client.call(analyses.repeat, { params, body: { password: 's3' } });
    expect(waiting).toMatchObject({ id: locked.id, status: 'pending', verdict: null });
    expect(await analysisWhen(client, locked.id)).toMatchObject({ verdict: 'clean', fileCount: 2 });

    const window = await client.call(analyses.bytes, { params, query: { offset: 2, length: 7 } });
    expect(window).toEqual({ offset: 2, size: bytes.length, base64: btoa('/bin/sh') });
    const start = { params: { ...params, index: '0' }, query: { length: 2 } };
    expect((await client.call(analyses.bytes, start)).base64).toBe(btoa('PK'));
    const { strings } = await client.call(analyses.strings, {
      params,
      query: { contains: 'BEHIND' },
    });
    expect(strings).toEqual([{ offset: 10, encoding: 'ascii', text: 'echo behind a password' }]);
    expect(await actionsOf(client)).toEqual(['sample.view', 'sample.analyse']);
  });

  it('downloads only locked, under a name that does not run, and on the record', async () => {
    const client = await newClient();
    const { id, sha256 } = await analyseFile(client, 'setup.bat', 'echo download');
    const reply = await fetch(`${server.url}/api/advanced/malware-analyses/${id}/sample`, {
      headers: { authorization: `Bearer ${client.options.token}` },
    });
    const bytes = Buffer.from(await reply.arrayBuffer());
    expect(bytes.includes('echo download')).toBe(false);
    expect(await fileOfSample({ name: 'a.zip', bytes }, 1)).toEqual({
      name: `${sha256}.sample`,
      bytes: Buffer.from('echo download'),
    });
    expect(await actionsOf(client)).toEqual(['sample.download']);
  });

  it('leaves the disk with the last analysis that needs it', async () => {
    const client = await newClient();
    const first = await analyseFile(client, 'one.sh', script('to delete'));
    const second = await analyseFile(client, 'two.sh', script('to delete'));
    const path = server.get(Evidence).pathOf(first.sha256);
    await client.call(analyses.remove, { params: { id: second.id } });
    await client.call(analyses.bytes, { params: { id: first.id, index: '0' } });
    await client.call(analyses.remove, { params: { id: first.id } });
    await vi.waitFor(() => expect(existsSync(path)).toBe(false));
  });

  it('is refused at once when it is too large', async () => {
    const { organisation } = await server.newOrganisation();
    const upload = {
      name: 'big',
      bytes: [Buffer.from(script('big'))],
      size: SAMPLE_LIMITS.bytes + 1,
    };
    await expect(
      server.get(ImportsService).start(organisationScope(organisation.id), upload),
    ).rejects.toThrow('big is over the limit of 256 MB');
  });

  it('is refused with the choices when it is as much an archive of logs', async () => {
    const file = zipOf({ 'run.sh': script('x'), 'auth.log': 'anything' });
    const detecting = server.client.call(api.imports.detect, { query: { name: 'a.zip' }, file });
    await expect(detecting).rejects.toThrow(/could be any of archive .*, sample /);
  });
});

describe('a stored sample', () => {
  it('is rescanned when a YARA rule comes and when it goes', async () => {
    const client = await newClient();
    const { id, startTime } = await analyseFile(client, 'old.sh', script('INERT-MARKER-1'));
    const [rule] = await addRule(client, ruleOf('Marker_One', 'INERT-MARKER-1'));
    const rescanned = await analysisWhen(client, id, ({ malicious }) => malicious);
    expect(rescanned.startTime).toBe(startTime);
    expect(rescanned.files[0].matches).toMatchObject([
      { ruleId: rule.id, patterns: [{ offset: 15 }] },
    ]);
    expect(await alertsOf(client)).toMatchObject([
      { id: rescanned.alertId, count: 1, detector: ruleDetector(rule.id) },
    ]);

    await client.call(api.rules.update, { params: { id: rule.id }, body: { enabled: false } });
    await analysisWhen(client, id, ({ verdict }) => verdict === 'clean');
  });

  it('becomes malicious when its hash is listed later', async () => {
    const client = await newClient();
    const { id, files } = await analyseFile(client, 'early.sh', script('listed later'));
    await importText(client, 'late.txt', `${files[0].sha1}\n`);
    await server.get(Rescans).turn(new AbortController().signal);
    expect(await alertsOf(client)).toMatchObject([{ title: 'Malicious file early.sh' }]);
    expect((await analysisWhen(client, id)).verdict).toBe('malicious');
  });
});

it('tells a case once of a later rule that matches inside its attachment', async () => {
  const client = await newClient();
  const { id } = await client.call(api.cases.create, { body: { title: 'Parcel' } });
  const file = zipOf({ 'a.txt': 'INERT-MARKER-2 '.repeat(9) });
  await client.call(api.cases.attach, { params: { id }, query: { name: 'parcel.zip' }, file });
  const scan = () => server.get(FileScans).turn(new AbortController().signal);
  await scan();
  for (const name of ['2', '3']) {
    await addRule(client, ruleOf(`Marker_${name}`, `INERT-MARKER-${name}`));
    await scan();
  }
  const told = JSON.stringify(await client.call(api.cases.timeline, { params: { id } }));
  expect(told.match(/parcel\.zip matches [\w ]+/g)).toEqual([
    'parcel.zip matches the YARA rule Marker_2',
  ]);
  expect(await alertsOf(client)).toMatchObject([{ title: expect.stringMatching(/Marker_2$/) }]);
});

it('ends an analysis at its time limit as inconclusive, and in time forgets it', async () => {
  const own = await ownServer({ env: { PARAPET_ANALYSIS_SECONDS: '0.001' } });
  const late = await analyseFile(own.client, 'slow.sh', script('slow'));
  expect(late).toMatchObject({
    status: 'failed',
    verdict: 'inconclusive',
    imported: { status: 'done' },
  });
  expect(late.error).toMatch(/longer than its limit/);

  const params = { id: late.id };
  own.clock.advance(300 * DAY);
  await own.client.call(analyses.repeat, { params, body: {} });
  await analysisWhen(own.client, late.id);
  own.clock.advance(300 * DAY);
  await own.get(Retention).prune();
  expect((await own.client.call(analyses.get, { params })).stored).toBe(false);
  const repeating = own.client.call(analyses.repeat, { params, body: {} });
  await expect(repeating).rejects.toMatchObject({ code: 'sample_not_stored' });
  own.clock.advance(300 * DAY);
  await own.get(Retention).prune();
  expect(await own.client.all(analyses.list)).toEqual([]);
});
