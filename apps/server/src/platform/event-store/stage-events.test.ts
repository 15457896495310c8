import { jsonLinesReader, MAX_LINE_BYTES, ReadReport } from '@parapet/engines';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { scratchEventStore } from './duckdb/testdata/scratch-event-store';

let store;
let batches = 0;
beforeAll(async () => (store = await scratchEventStore()));
afterAll(() => store.remove());

async function storedFrom(records) {
  const id = `batch-${++batches}`;
  const lines = records.map((record) => JSON.stringify({ ts: 1709287200, ...record }));
  const context = { report: new ReadReport(), zone: 'UTC', now: new Date() };
  await store.add(id, jsonLinesReader.read([Buffer.from(lines.join('\n'))], context));
  const sort = [{ field: '@timestamp', descending: false }];
  const predicate = { kind: 'not', of: { kind: 'equals', field: 'absent', value: 'x' } };
  const { items } = await store.events.search([id], { predicate, sort, limit: 1000 });
  expect(items.map((event) => event['event.original'])).toEqual(lines);
  return items;
}

describe('an event that goes through staging into the store', () => {
  it('keeps any text, in a column or among its own fields', async () => {
    const unit = fc.constantFrom(...'a é日😀"\\,\n\r\t\0\x1e\x1f\x7f#');
    const texts = fc.sample(fc.string({ unit, maxLength: 90, size: 'max' }), {
      seed: 1,
      numRuns: 500,
    });
    const events = await storedFrom(['', ...texts].map((text) => ({ message: text, own: text })));
    expect(events.map(({ message }) => message)).toEqual(['', ...texts]);
    expect(events.map(({ own }) => own)).toEqual(['', ...texts]);
  });

  it('has half a character replaced, which the store could not search', async () => {
    const [event] = await storedFrom([{ message: 'a\ud800', own: 'b\udc00', path: '\\ud800' }]);
    expect(event).toMatchObject({ message: 'a\ufffd', own: 'b\ufffd', path: '\\ud800' });
  });

  it('keeps the values that do not fit their columns', async () => {
    const misfits = { 'source.ip': '999.1.1.1', 'source.port': -1, 'user.name': ['a', 'b'] };
    const [event] = await storedFrom([{ ...misfits, user: 'c', dport: 0, dst: '255.255.255.255' }]);
    expect(event).toMatchObject({
      ...misfits,
      'destination.port': 0,
      'destination.ip': '255.255.255.255',
    });
  });

  it('keeps a count of bytes that is too large for 32 bits', async () => {
    const counts = { 'network.bytes': 2 ** 40 + 1, 'source.bytes': Number.MAX_SAFE_INTEGER };
    expect(await storedFrom([counts])).toMatchObject([counts]);
  });

  it('is sighted once by each observable, in an address column or out of one', async () => {
    await storedFrom([
      { src: '203.0.113.7', dst: '2001:DB8::1', msg: '203.0.113.7 asked for 203.0.113.8' },
      { 'source.ip': 'example.com', msg: 'answered 203.0.113.7' },
      { src: '203.0.113.8', dst: '203.0.113.8' },
    ]);
    expect(await store.events.sightings([`batch-${batches}`], (value) => [value])).toMatchObject([
      { key: '2001:db8::1', count: 1 },
      { key: '203.0.113.7', count: 2 },
      { key: '203.0.113.8', count: 2 },
      { key: 'example.com', count: 1 },
    ]);
  });

  it('may be as long as a line may be', async () => {
    const msg = 'x '.repeat(MAX_LINE_BYTES / 2 - 50);
    const [event] = await storedFrom([{ msg, nested: { a: 1 } }]);
    expect(event.message).toHaveLength(msg.length);
  });
});
