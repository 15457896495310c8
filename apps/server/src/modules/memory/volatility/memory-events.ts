import { Injectable } from '@nestjs/common';
import type { Classification } from '@parapet/core';
import type { Transaction } from '../../../platform/database/database';
import { newId } from '../../../platform/database/row';
import type { Scope } from '../../../platform/database/scope';
import { EventWriter } from '../../../platform/event-store/event-writer';
import { Clock } from '../../../platform/time/clock';
import { Workers } from '../../../platform/workers/workers';
import type { Streams } from '../findings';
import { stageMemoryEvents, type StoredOutputs } from './volatility-tasks';

interface Storing {
  scope: Scope;
  signal: AbortSignal;
  classification: Classification;
  outputs: StoredOutputs;
  /** Of each dataset, as it should be. */
  digests: Map<string, string>;
  stored: Streams;
}

/** Must keep `streams`, and run `record`, in one transaction. That gives a count of alerts. */
export type Commit = (
  state: { streams: Streams; isFirst: boolean; isLast: boolean },
  record: (tx: Transaction) => Promise<number>,
) => Promise<void>;

/**
 * A later plugin tells more of the same processes, so their events are replaced. Each dataset has a
 * stream of its own, so that the others are not counted by the detectors again.
 */
@Injectable()
export class MemoryEvents {
  constructor(
    private readonly writer: EventWriter,
    private readonly workers: Workers,
    private readonly clock: Clock,
  ) {}

  /** Commits once for each dataset that has changed, and once if none has. */
  async store(storing: Storing, commit: Commit): Promise<void> {
    const { scope, signal, classification, outputs, digests, stored } = storing;
    const changed = [...new Set([...digests.keys(), ...Object.keys(stored)])].filter(
      (dataset) => digests.get(dataset) !== stored[dataset]?.digest,
    );
    const streams = { ...stored };
    if (changed.length === 0)
      return commit({ streams, isFirst: true, isLast: true }, () => Promise.resolve(0));

    for (const [index, dataset] of changed.entries()) {
      const stream = newId();
      streams[dataset] = { stream, digest: digests.get(dataset) };
      const state = { streams, isFirst: index === 0, isLast: index === changed.length - 1 };
      const batch = { classification, stream, firstPosition: 1, ingestedAt: this.clock.iso() };
      await this.writer.write(
        scope,
        {
          ...batch,
          fill: (onUpdate, folder, plan) => {
            const input = { ...outputs, dataset, folder, plan };
            return this.workers.run(stageMemoryEvents, input, { signal, onUpdate });
          },
          commit: (_, record) =>
            commit(state, async (tx) => {
              const replaced = stored[dataset]?.stream;
              if (replaced) await this.writer.withdraw(tx, replaced);
              return record(tx);
            }),
        },
        signal,
      );
    }
  }
}
