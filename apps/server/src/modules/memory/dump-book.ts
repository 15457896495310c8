import { Injectable } from '@nestjs/common';
import { SECOND, type MemoryDump } from '@parapet/core';
import { Subject } from 'rxjs';
import { Audit } from '../../platform/audit/audit';
import type { Records, Transaction } from '../../platform/database/database';
import type { NewRow } from '../../platform/database/table';
import { LiveBus } from '../../platform/live/live-bus';
import { Clock } from '../../platform/time/clock';
import { DumpRow } from './memory.entity';

const ANNOUNCE_PROGRESS_EVERY = SECOND;
const INTERRUPTED_AFTER = 20 * SECOND;
// The audit trail has every step; the dump shows how it came, and the latest.
const FIRST_STEPS_SHOWN = 10;
const LATEST_STEPS_SHOWN = 190;

const UNKNOWN = {
  classification: 'unclassified',
  error: null,
  format: null,
  operatingSystem: null,
  architecture: null,
  profile: null,
  received: 0,
  fingerprint: null,
  sha256: null,
  evidenceId: null,
  nameInFolder: null,
  processCount: null,
  analysisId: null,
  verdict: null,
} as const;

/** A step in a dump's custody, which is also its audit record. */
export interface CustodyStep {
  verb: string;
  what: string;
}

type NewDump = Pick<DumpRow, 'fileName' | 'status' | 'sizeBytes' | 'source'> &
  Partial<NewRow<DumpRow>>;

/** Every change to a dump passes here, so that none is missing from its custody. */
@Injectable()
export class DumpBook {
  /** Each dump whose status was set, once that has committed. */
  readonly moved = new Subject<DumpRow>();
  private readonly progress = new Map<string, { share: number; announcedAt: number; at: string }>();

  constructor(
    private readonly audit: Audit,
    private readonly live: LiveBus,
    private readonly clock: Clock,
  ) {}

  get(records: Records, id: string): Promise<DumpRow> {
    return records.of(DumpRow).get(id, 'memory dump');
  }

  async open(tx: Transaction, values: NewDump, what: string): Promise<DumpRow> {
    const now = this.clock.iso();
    const times = { createdAt: now, updatedAt: now };
    const row = await tx.of(DumpRow).insert({ ...UNKNOWN, ...times, custody: [], ...values });
    return this.change(tx, row, { status: row.status }, { verb: 'create', what });
  }

  /** `row` must have been read in this transaction. */
  async change(
    tx: Transaction,
    row: DumpRow,
    given: Partial<DumpRow>,
    step?: CustodyStep,
  ): Promise<DumpRow> {
    const at = this.clock.iso();
    const changes = { ...given, updatedAt: at };
    if (step) {
      const steps = [...row.custody, { at, by: tx.scope.actor.name, what: step.what }];
      const later = steps.splice(FIRST_STEPS_SHOWN);
      changes.custody = [...steps, ...later.slice(-LATEST_STEPS_SHOWN)];
      await this.record(tx, row, step.verb, { what: step.what });
    }
    await tx.of(DumpRow).updateRow(row, changes);
    const changed = { ...row, ...changes };
    this.live.changed(tx, ['memoryDumps'], row);
    if (given.status) {
      tx.afterCommit(() => {
        this.progress.delete(row.id);
        this.moved.next(changed);
      });
    }
    return changed;
  }

  record(tx: Transaction, row: DumpRow, verb: string, details = {}): Promise<void> {
    return this.audit.record(tx, `memory-dump.${verb}`, { ...row, name: row.fileName }, details);
  }

  /** Of the upload or the analysis, whichever is under way. */
  advance(row: DumpRow, share: number): void {
    let announcedAt = this.progress.get(row.id)?.announcedAt ?? performance.now();
    if (performance.now() - announcedAt >= ANNOUNCE_PROGRESS_EVERY) {
      announcedAt = performance.now();
      this.live.changed(null, ['memoryDumps'], row);
    }
    this.progress.set(row.id, { share: Math.min(share, 1), announcedAt, at: this.clock.iso() });
  }

  present(row: DumpRow): MemoryDump {
    return {
      ...row,
      stored: row.received === row.sizeBytes,
      progress: this.progressOf(row),
      interrupted: this.isInterrupted(row),
    };
  }

  private isInterrupted({ id, status, updatedAt }: DumpRow): boolean {
    const lately = this.clock.iso(-INTERRUPTED_AFTER);
    const arrivedAt = this.progress.get(id)?.at ?? updatedAt;
    return status === 'uploading' && updatedAt < lately && arrivedAt < lately;
  }

  private progressOf({ id, status, received, sizeBytes }: DumpRow): number {
    const share = this.progress.get(id)?.share;
    if (status === 'uploading') return share ?? received / (sizeBytes ?? 1);
    if (status === 'analyzing') return share ?? 0;
    return status === 'completed' ? 1 : 0;
  }
}
