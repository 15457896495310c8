import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { stageEvents } from '../stage-events';
import { DuckDatabase } from './connection';
import { DuckEventStore } from './duckdb-event-store';
import { EVIDENCE_BUDGET } from './sightings';

let folder: string;
let store: DuckEventStore;

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'parapet-sightings-'));
  store = new DuckEventStore(await DuckDatabase.open(folder, folder));
});

afterAll(async () => {
  await store.close();
  await rm(folder, { recursive: true });
});

const second = (index: number) => new Date(Date.UTC(2026, 0, 1, 0, 0, index)).toISOString();

function append(id: string, messages: string[]) {
  const events = messages.map((message, index) => ({
    fields: { '@timestamp': second(index), 'event.dataset': 'test', message },
    original: message,
    originalIsFlatJson: false,
  }));
  return store.append({ id, stream: id, ingestedAt: new Date(0) }, (rows) =>
    stageEvents([events], folder, rows),
  );
}

describe('sightings', () => {
  it('cite fewer events, still the earliest, when those are scattered over a large store', async () => {
    const messages = Array.from({ length: 600_000 }, (_, index) =>
      index % 2000 ? '' : `k${(index / 2000) % 4}.example.com`,
    );
    await append('scattered', messages);
    const [first] = await store.sightings(['scattered'], (name) => [name]);
    expect([first.count, first.evidence.length]).toEqual([75, 65]);
    expect(first.evidence.at(-1)['@timestamp']).toBe(second(64 * 8000));
  });

  it('count an event once for a key, and only in the batches asked about', async () => {
    await append('asked', ['a.example.com b.example.com', 'example.net', 'a.example.com']);
    await append('other', ['a.example.com']);
    const keysOf = (name: string) => (name.endsWith('.com') ? ['com'] : []);

    expect(await store.sightings(['asked'], keysOf)).toMatchObject([
      {
        key: 'com',
        count: 2,
        firstSeen: second(0),
        lastSeen: second(2),
        evidence: [
          { 'event.original': 'a.example.com b.example.com' },
          { 'event.original': 'a.example.com' },
        ],
      },
    ]);
    expect(await store.sightings(['asked'], () => [])).toEqual([]);
    expect(await store.sightings([], keysOf)).toEqual([]);
  });

  it('cite the first hundred events, and fewer when hundreds of keys share the budget', async () => {
    await append('busy', Array(150).fill('203.0.113.7'));
    const [one] = await store.sightings(['busy'], () => ['one']);
    expect(one!.count).toBe(150);
    expect(one!.evidence.map((event) => event['@timestamp'])).toEqual(
      Array.from({ length: 100 }, (_, index) => second(index)),
    );

    const keys = Array.from({ length: EVIDENCE_BUDGET / 50 }, (_, index) => `key ${index}`);
    const many = await store.sightings(['busy'], () => keys);
    expect(many.map(({ count, evidence }) => [count, evidence.length])).toEqual(
      keys.map(() => [150, 50]),
    );
  });

  it('miss no observable at the edge of a page', async () => {
    const names = Array.from({ length: 10_001 }, (_, index) => `h${index}.example.com`);
    await append('wide', [names.join(' ')]);
    const asked: string[] = [];
    await store.sightings(['wide'], (name) => (asked.push(name), []));
    expect(asked.toSorted()).toEqual(names.toSorted());
  });
});
