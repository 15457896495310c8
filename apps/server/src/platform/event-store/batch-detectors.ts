import { Injectable } from '@nestjs/common';
import type { Transaction } from '../database/database';
import type { Scope } from '../database/scope';
import type { BatchRow } from './batch.entity';

export type JudgedBatch = Pick<BatchRow, 'id' | 'organisationId' | 'classification'>;

/** Runs in the transaction that commits the batch. Returns how many alerts it opened or updated. */
export type Judgement = (tx: Transaction) => Promise<number>;

export interface BatchDetector {
  id: string;
  /** Runs outside the write queue, when the store holds the batch but no search sees it yet. */
  judge(batch: JudgedBatch, scope: Scope, signal: AbortSignal): Promise<Judgement>;
}

/** What every new batch of events is shown to. */
@Injectable()
export class BatchDetectors {
  private readonly detectors = new Map<string, BatchDetector>();

  register(detector: BatchDetector): void {
    this.detectors.set(detector.id, detector);
  }

  async judge(batch: JudgedBatch, scope: Scope, signal: AbortSignal): Promise<Judgement> {
    const judgements: Judgement[] = [];
    for (const detector of this.detectors.values()) {
      judgements.push(await detector.judge(batch, scope, signal));
    }
    return async (tx) => {
      let alerts = 0;
      for (const judgement of judgements) alerts += await judgement(tx);
      return alerts;
    };
  }
}
