import { DAY, MINUTE, parseHunt, SECOND } from '@parapet/core';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { baselineOf, baselineSubjects } from './baselines';
import { MODEL_IDS, type ModelId } from './catalogue';
import { repeat } from './evaluation/dice';
import { generate, ModelRun, SUITES } from './evaluation/evaluate';
import { flow, HOST, lookup, REMOTE, signIn, UNANSWERED, USER } from './evaluation/records';
import type { ModelFinding } from './finding';
import { modelStatus } from './status';

// The limits that docs/models.md owns up to. Every other case must come out right.
const KNOWN_LIMITS = new Set([
  '90% jitter',
  "one host's check of an unknown vendor",
  'short address names',
  'data as words',
  'TXT look-ups of an unknown antivirus',
  'no answers logged',
  'pronounceable',
  'joined words',
  'a check of dead links',
  'a probe every 10 minutes',
  'monitoring with some hosts down',
  'a little each day',
  'a video call',
  'under an unusual name',
  'spraying from many addresses',
  'a phone with an old password',
  'a nearby country',
  'first hops to a new VPN',
  'on a host that often runs new things',
  'a first holiday abroad',
]);

const casesOf = (cases: object) => Object.keys(cases).filter((name) => !KNOWN_LIMITS.has(name));

/** What the alerts would hold in the end. */
function merged(findings: ModelFinding[]) {
  const alerts = new Map<string, ModelFinding>();
  for (const finding of findings) {
    const { count = 0, firstSeen = finding.firstSeen } = alerts.get(finding.key) ?? {};
    alerts.set(finding.key, { ...finding, count: count + finding.count, firstSeen, evidence: [] });
  }
  return alerts;
}

const lastYear = (events) =>
  events.map((event) => ({ ...event, '@timestamp': event['@timestamp'].replace('2025', '2023') }));

const statusOf = (run: ModelRun, model: ModelId) =>
  modelStatus(model, run.states.get(`${model} summary`)?.data);

describe.each(MODEL_IDS)('%s', (model) => {
  const { attacks, benign, blames } = SUITES[model];
  const findingsIn = (name: string) => new ModelRun([model]).feed(generate(model, name, 1));

  it.each(casesOf(attacks))('finds and explains: %s', (name) => {
    const finding = findingsIn(name).find(blames)!;
    expect(finding.description).toMatch(/\d/);
    expect(JSON.stringify(finding)).not.toMatch(/NaN|undefined|null[,}]/);
    expect(finding.explanation.chart.points).not.toEqual([]);
    expect(finding.evidence).not.toEqual([]);
    expect(() => parseHunt(finding.query)).not.toThrow();
  });

  it.each(casesOf(benign))('is silent on: %s', (name) => {
    expect(findingsIn(name)).toEqual([]);
  });

  it('finds the same wherever the batches are cut', () => {
    const places = fc.array(fc.integer({ min: 0, max: 100 }), { minLength: 3, maxLength: 8 });
    const same = fc.property(
      fc.constantFrom(...casesOf(attacks)),
      fc.nat(999),
      places,
      (name, seed, percents) => {
        const events = generate(model, name, seed);
        const ends = [...percents.toSorted((a, b) => a - b), 100].map((percent) =>
          Math.floor((events.length * percent) / 100),
        );
        const run = new ModelRun([model]);
        const inParts = ends.flatMap((end, at) => run.feed(events.slice(ends[at - 1] ?? 0, end)));
        expect(merged(inParts)).toEqual(merged(new ModelRun([model]).feed(events)));
      },
    );
    fc.assert(same, { seed: 7, numRuns: 4 });
  });

  it("judges an old file that comes amid today's, and is not upset by it", () => {
    const events = generate(model, casesOf(attacks)[0], 2);
    const half = events.length >> 1;
    const run = new ModelRun([model]);
    const before = run.feed(events.slice(0, half));
    expect(run.feed(lastYear(events)).some(blames)).toBe(true);
    const after = run.feed(events.slice(half));
    expect(merged([...before, ...after])).toEqual(merged(new ModelRun([model]).feed(events)));
  });
});

describe('a beacon', () => {
  const beacon = repeat(212, (at) =>
    flow(at * MINUTE + [0, 3, 3, 0][at % 4] * SECOND, HOST, REMOTE, 443),
  );

  it('is told with its numbers, and counted once though two logs hold it', () => {
    const run = new ModelRun(['beaconing']);
    const [finding] = run.feed(beacon);
    expect(finding.description).toContain('212 connections, every 60 s ± 3');
    expect(finding.count).toBe(212);
    expect(run.feed(beacon.map((event) => ({ ...event, 'event.dataset': 'zeek.ssl' })))).toEqual(
      [],
    );
  });

  it('is found when its connections come one at a time', () => {
    const run = new ModelRun(['beaconing']);
    const counts = beacon.slice(0, 14).map((event) => run.feed([event])[0]?.count ?? 0);
    expect(counts.slice(-4)).toEqual([0, 12, 1, 1]);
  });

  it('obeys its parameters', () => {
    const parameters = { beaconing: { connections: 50 } };
    expect(new ModelRun(['beaconing'], { parameters }).feed(beacon.slice(0, 49))).toEqual([]);
  });

  it('is found among more destinations than there is room for, and the loss is told', () => {
    const crowd = repeat(11_000, (at) => flow(at, HOST, `2001:db8::${at.toString(16)}`, 443));
    const run = new ModelRun(['beaconing']);
    expect(run.feed([...beacon.slice(0, 99), ...crowd, ...beacon.slice(99)])).toMatchObject([
      { count: 212 },
    ]);
    expect(statusOf(run, 'beaconing').note).toMatch(/For lack of room it passed over 5,000 events/);
  });
});

it('keeps the success that ends a flood of failures', () => {
  const failures = repeat(3000, (at) => signIn(at * 100, USER, REMOTE, false));
  const [finding] = new ModelRun(['password-guessing']).feed([
    ...failures,
    signIn(DAY / 200, USER, REMOTE, true),
  ]);
  expect(finding.description).toContain('3,000 failed sign-ins for ann');
  expect(finding.evidence.at(-1)).toMatchObject({ 'event.outcome': 'success' });
});

it('tells a scan of many hosts as one finding', () => {
  const probes = repeat(10, (host) =>
    repeat(30, (port) => flow(host * 30 + port, HOST, `10.0.1.${host}`, port + 1, UNANSWERED)),
  );
  expect(new ModelRun(['port-scan']).feed(probes)).toMatchObject([
    { count: 300, description: '300 probes in 1 s: 30 ports on 10 hosts.' },
  ]);
});

it('places a sign-in by the look-up when its log does not', () => {
  const events = [signIn(0, USER, '192.0.2.1', true), signIn(30 * MINUTE, USER, REMOTE, true)];
  const countryOf = (address: string) => (address === REMOTE ? 'AU' : 'DE');
  expect(new ModelRun(['impossible-travel']).feed(events)).toEqual([]);
  expect(new ModelRun(['impossible-travel'], { countryOf }).feed(events)).toMatchObject([
    { title: 'ann signed in from DE and AU', source: REMOTE },
  ]);
});

it('counts ordinary traffic as read, so that a quiet model does not look idle', () => {
  const run = new ModelRun();
  expect(run.feed([lookup(0, 'www.example.com'), flow(0, HOST, REMOTE, 443)])).toEqual([]);
  for (const model of ['dns-tunnelling', 'generated-domains', 'port-scan'] as const)
    expect(statusOf(run, model)).toMatchObject({ events: 1, subjects: 0 });
});

it('says that it is learning until it has a baseline, and then shows it', () => {
  const events = generate('new-behaviour', 'an ordinary month', 1);
  const early = events.filter((event) => String(event['@timestamp']) < '2025-03-07');
  const run = new ModelRun();
  run.feed(early);
  expect(statusOf(run, 'new-behaviour')).toMatchObject({ isLearning: true, progress: 0.4 });
  expect(statusOf(run, 'beaconing')).toMatchObject({ isLearning: false, events: 0 });

  run.feed(events.slice(early.length));
  const states = [...run.states.values()];
  const baseline = baselineOf({ kind: 'user', name: 'Ann' }, states)!;
  expect(statusOf(run, 'new-behaviour')).toMatchObject({ isLearning: false, subjects: 4 });
  expect(baseline).toMatchObject({ activeDays: 25, isLearning: false });
  expect(baseline.habits[0]).toMatchObject({
    label: 'Countries',
    values: [{ value: 'GB', days: 25 }],
  });
  expect(baseline.hours.slice(0, 8)).toEqual(Array(8).fill(0));
  expect(
    baselineSubjects(states)
      .map(({ name }) => name)
      .sort(),
  ).toEqual(['ann', 'pc0', 'pc1', 'pc2']);
});
