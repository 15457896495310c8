import { Injectable } from '@nestjs/common';
import type { Capture } from '@parapet/core';
import { CAPTURE_READERS } from '@parapet/engines';
import { Evidence } from '../../platform/blobs/evidence';
import {
  FileFormats,
  type CommitImport,
  type ImportedFile,
} from '../../platform/blobs/file-formats';
import { Database } from '../../platform/database/database';
import type { AppendRows } from '../../platform/event-store/event-store';
import { EventWriter, type BatchPlan } from '../../platform/event-store/event-writer';
import { LiveBus } from '../../platform/live/live-bus';
import { Slots } from '../../platform/workers/slots';
import { Workers } from '../../platform/workers/workers';
import {
  countSharedPackets,
  hashFirstPacket,
  stageCapture,
  type CaptureToStage,
  type StagedCapture,
} from './capture-tasks';
import { CaptureRow } from './capture.entity';

// The rest is for the detectors.
const READING_SHARE = 0.8;
const LOADING_SHARE = 0.15;
const LARGE_BYTES = 64 * 1024 * 1024;
const NOTHING = { packets: 0, events: 0, undecoded: 0 };

interface Load {
  file: ImportedFile;
  commit: CommitImport;
  format: Capture['format'];
  opening: string;
}

/** A stored capture, of which a file is a copy: equal, shorter or longer. */
interface Kin {
  row: CaptureRow;
  /** How many the two share. */
  packets: number;
  hasGrown: boolean;
}

/** Loads a capture as one batch, leaving out what earlier copies brought. */
@Injectable()
export class CaptureLoader {
  private readonly turns = new Map<string, Slots>();

  constructor(
    private readonly database: Database,
    private readonly workers: Workers,
    private readonly writer: EventWriter,
    private readonly evidence: Evidence,
    private readonly live: LiveBus,
    formats: FileFormats,
  ) {
    for (const reader of CAPTURE_READERS) {
      formats.register({
        ...reader,
        holds: 'events',
        load: (file, commit) => this.load(reader.id, file, commit),
      });
    }
  }

  private async load(
    format: Capture['format'],
    file: ImportedFile,
    commit: CommitImport,
  ): Promise<void> {
    const { path, scope, signal } = file;
    const opening = await this.workers.run(hashFirstPacket, path, { signal });
    // Two copies of one capture take turns, so that the second sees what the first stored.
    const key = `${scope.organisationId} ${opening}`;
    const turn = this.turns.get(key) ?? new Slots(1);
    this.turns.set(key, turn);
    try {
      await turn.use(() => this.addWhatIsNew({ file, commit, format, opening }), signal);
    } finally {
      if (turn.unused) this.turns.delete(key);
    }
  }

  private async addWhatIsNew(load: Load): Promise<void> {
    const kin = await this.kinOf(load);
    if (!kin || kin.hasGrown) return this.store(load, kin?.row);
    const warnings = kin.packets === kin.row.packets ? kin.row.warnings : [];
    const outcome = { records: 0, duplicates: kin.packets, skipped: 0, alerts: 0, warnings };
    await load.commit(() => Promise.resolve(outcome));
  }

  private async kinOf({ file, opening }: Load): Promise<Kin | undefined> {
    const { path, scope, sha256, signal } = file;
    const table = this.database.read(scope).of(CaptureRow);
    const rows = await table.find({ opening }, { order: { packets: 'DESC' } });
    const same = rows.find((row) => row.sha256 === sha256);
    if (same) return { row: same, packets: same.packets, hasGrown: false };
    for (const row of rows) {
      const earlier = { path: this.evidence.pathOf(row.sha256), packets: row.packets };
      const shared = await this.workers.run(countSharedPackets, { path, earlier }, { signal });
      if (shared) return { row, ...shared };
    }
    return undefined;
  }

  private store({ file, commit, format, opening }: Load, earlier?: CaptureRow): Promise<void> {
    const { path, scope, signal, sha256, classification, broughtAt } = file;
    const id = earlier?.id ?? file.importId;
    const { packets, events, undecoded } = earlier ?? NOTHING;
    const plan: BatchPlan<StagedCapture> = {
      classification,
      stream: id,
      firstPosition: events + 1,
      ingestedAt: broughtAt,
      fill: (append, folder, inspections) =>
        this.fill(file, { path, known: { packets, events }, folder, plan: inspections }, append),
      commit: ({ read }, record) =>
        commit(async (tx) => {
          const copy = { ...read, file: file.name, format, sha256, importedAt: broughtAt };
          const table = tx.of(CaptureRow);
          const row = { ...copy, id, classification, opening };
          if (!(await table.update({ id }, copy))) await table.insert(row);
          this.live.changed(tx, ['captures']);
          return {
            records: read.packets - packets,
            duplicates: packets,
            // Fragments that the shorter copy left incomplete may have become whole.
            skipped: Math.max(read.undecoded - undecoded, 0),
            warnings: read.warnings,
            alerts: await record(tx),
          };
        }),
    };
    return this.writer.write(scope, plan, signal);
  }

  /** Reading and loading each take over 100 MB for a large capture, so one ends before the other begins. */
  private async fill(
    file: ImportedFile,
    capture: CaptureToStage,
    append: AppendRows,
  ): Promise<StagedCapture> {
    const waiting: string[] = [];
    const staged = await this.workers.run(stageCapture, capture, {
      signal: file.signal,
      endsWorker: file.size > LARGE_BYTES,
      onUpdate({ rows, share }) {
        waiting.push(rows);
        file.progress(READING_SHARE * share);
      },
    });
    for (const [done, rows] of waiting.entries()) {
      file.signal.throwIfAborted();
      await append(rows);
      file.progress(READING_SHARE + (LOADING_SHARE * done) / waiting.length);
    }
    return staged;
  }
}
