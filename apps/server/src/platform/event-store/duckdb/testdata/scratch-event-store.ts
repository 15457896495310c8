import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { EventStore } from '../../event-store';
import { stageEvents } from '../../stage-events';
import { DuckDatabase } from '../connection';
import { DuckEventStore } from '../duckdb-event-store';

export interface ScratchEventStore {
  events: EventStore;
  /** Every batch is of one stream, as when two organisations import the same file. */
  add: (batch: string, blocks: Parameters<typeof stageEvents>[0]) => Promise<number>;
  remove: () => Promise<void>;
}

export async function scratchEventStore(): Promise<ScratchEventStore> {
  const folder = await mkdtemp(join(tmpdir(), 'parapet-events-'));
  const events = new DuckEventStore(await DuckDatabase.open(folder, folder));
  return {
    events,
    add: (id, blocks) =>
      events.append({ id, stream: 'stream', ingestedAt: new Date(0) }, (append) =>
        stageEvents(blocks, folder, append),
      ),
    async remove() {
      await events.close();
      await rm(folder, { recursive: true });
    },
  };
}
