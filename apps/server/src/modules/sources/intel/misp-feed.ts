import { rm } from 'node:fs/promises';
import { formatCount, pluralise } from '@parapet/core';
import { DamagedFile } from '@parapet/engines';
import { z } from 'zod';
import { under, type Version } from '../fetcher';
import { SourceFailure } from '../source-failure';
import type { IntelRun } from './intel-run';

const EVENTS_A_LOAD = 100;
/** Up to this share of a feed's events may be unreadable with only a warning. */
const TOLERATED_SHARE = 0.1;
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;

const manifestSchema = z.record(z.string(), z.object({ timestamp: z.coerce.number().catch(0) }));

interface Cursor {
  /** Set once every event that it lists has been loaded. */
  manifest?: Version;
  /** The timestamp of each event, as it was loaded. */
  events: Record<string, number>;
}

interface FetchedEvent {
  uuid: string;
  timestamp: number;
  path: string;
}

/** Follows one fetch: which events are in, and which could not be read. */
class FeedProgress {
  readonly unreadable: string[] = [];
  events: Cursor['events'];
  private readonly waiting: FetchedEvent[] = [];

  constructor(private readonly run: IntelRun<Cursor>) {
    this.events = run.cursor?.events ?? {};
  }

  async add(uuid: string, timestamp: number, url: string): Promise<void> {
    try {
      this.waiting.push({ uuid, timestamp, path: (await this.run.fetcher.file(url)).path });
    } catch (error) {
      if (!(error instanceof SourceFailure && error.answer?.status === 404)) throw error;
      this.unreadable.push(uuid);
    }
    if (this.waiting.length >= EVENTS_A_LOAD) await this.loadWaiting();
  }

  async loadWaiting(): Promise<void> {
    const batch = this.waiting.splice(0);
    if (batch.length > 0) await this.load(batch);
    for (const { path } of batch) await rm(path);
  }

  private async load(batch: FetchedEvent[]): Promise<void> {
    const events = { ...this.events };
    for (const { uuid, timestamp } of batch) events[uuid] = timestamp;
    try {
      const files = batch.map(({ path }) => ({ path, format: 'misp' }));
      await this.run.load(files, { events }, { empty: 'passes' });
      this.events = events;
    } catch (error) {
      if (!(error instanceof DamagedFile)) throw error;
      if (batch.length === 1) return void this.unreadable.push(...batch.map(({ uuid }) => uuid));
      // One damaged event must not hold up the rest.
      await this.load(batch.slice(0, batch.length >> 1));
      await this.load(batch.slice(batch.length >> 1));
    }
  }
}

/** Fetches the events that the manifest shows to be new or changed. */
export async function fetchMispFeed(run: IntelRun<Cursor>): Promise<void> {
  const folder = run.source.url.replace(/manifest\.json(?=\?|$)/, '');
  const file = await run.fetcher.changedFile(under(folder, 'manifest.json'), run.cursor?.manifest);
  if (!file) return;
  const manifest = await run.fetcher.json(file, manifestSchema, "a MISP feed's manifest");
  // A key becomes part of an address, so it must be what it claims to be.
  const listed = Object.entries(manifest).filter(([uuid]) => UUID.test(uuid));
  if (listed.length === 0)
    throw new SourceFailure('The manifest lists no events, so nothing was changed');

  const progress = new FeedProgress(run);
  try {
    for (const [uuid, { timestamp }] of listed.sort(([, a], [, b]) => a.timestamp - b.timestamp))
      if (timestamp > (progress.events[uuid] ?? -1))
        await progress.add(uuid, timestamp, under(folder, `${uuid}.json`));
  } finally {
    if (!run.signal.aborted) await progress.loadWaiting();
  }

  const { events, unreadable } = progress;
  if (unreadable.length === 0) return run.commit({ events, manifest: file.version });
  const fault = `${formatCount(unreadable.length)} of ${pluralise(listed.length, 'event')} could not be read, such as ${unreadable[0]}`;
  if (unreadable.length > listed.length * TOLERATED_SHARE) throw new SourceFailure(fault);
  await run.commit({ events }, () =>
    Promise.resolve({ records: 0, skipped: unreadable.length, warnings: [`${fault}.`] }),
  );
}
