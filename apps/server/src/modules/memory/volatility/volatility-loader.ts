import { Injectable } from '@nestjs/common';
import { MINUTE, VOLATILITY_IMPORT_FORMAT } from '@parapet/core';
import { MAX_VOLATILITY_BYTES, recogniseVolatility } from '@parapet/engines';
import { In, Not } from 'typeorm';
import {
  FileFormats,
  type CommitImport,
  type ImportedFile,
} from '../../../platform/blobs/file-formats';
import { Database } from '../../../platform/database/database';
import type { Scope } from '../../../platform/database/scope';
import { Clock } from '../../../platform/time/clock';
import { DumpBook } from '../dump-book';
import { AttachmentRow, DumpRow } from '../memory.entity';
import { Attachments, type KnownOutput } from './attachments';
import { machineNameOf } from './machine-name';

const UNNAMED = "Volatility's output";
const UNNAMED_JOIN_WITHIN = 10 * MINUTE;
const NEWEST_CONSIDERED = 200;

/** Imports an output of Volatility that names no dump, and finds the one that it belongs to. */
@Injectable()
export class VolatilityLoader {
  constructor(
    private readonly database: Database,
    private readonly book: DumpBook,
    private readonly attachments: Attachments,
    private readonly clock: Clock,
    formats: FileFormats,
  ) {
    formats.register({
      id: VOLATILITY_IMPORT_FORMAT,
      title: "Volatility 3's JSON",
      holds: 'samples',
      maxBytes: MAX_VOLATILITY_BYTES,
      recognise: recogniseVolatility,
      load: (file, commit) => this.load(file, commit),
    });
  }

  private async load(file: ImportedFile, commit: CommitImport): Promise<void> {
    const { name, sha256, evidenceId, scope, signal, classification } = file;
    const { plugin, ...facts } = await this.attachments.identify(file, signal);
    const outcome = { ...facts, duplicates: 0, alerts: 0 };
    if (plugin === null) return commit(() => Promise.resolve(outcome));
    const output = { name, sha256, evidenceId, plugin, records: facts.records };
    const warnings = [...facts.warnings];
    await this.attachments.attach(output, {
      scope,
      signal,
      target: async () => {
        const known = await this.dumpOf(scope, output);
        if (known && known.sizeBytes !== null)
          warnings.push(`Attached by its name to the dump ${known.fileName} (${known.id}).`);
        if (known) return { dump: known };
        const fileName = machineNameOf(name, plugin) || UNNAMED;
        const dump = { id: file.importId, fileName, classification, createdAt: file.broughtAt };
        const state = { status: 'completed', sizeBytes: null, source: UNNAMED } as const;
        const what = "Brought Volatility's output, without the dump";
        return { dump, beforeFirst: (tx) => this.book.open(tx, { ...dump, ...state }, what) };
      },
      commit: (write) => commit(async (tx) => ({ ...outcome, warnings, alerts: await write(tx) })),
    });
  }

  /** The newest of the same name. Files that name no machine belong together if they come together. */
  private async dumpOf(scope: Scope, output: KnownOutput): Promise<DumpRow | undefined> {
    const records = this.database.read(scope);
    const machine = machineNameOf(output.name, output.plugin);
    const lately = this.clock.iso(-UNNAMED_JOIN_WITHIN);
    const isOfIt = ({ fileName, custody, updatedAt }: DumpRow): boolean =>
      machine
        ? machineNameOf(fileName) === machine
        : fileName === UNNAMED && updatedAt > lately && custody[0]?.by === scope.actor.name;
    const newest = { order: { id: 'DESC' }, limit: NEWEST_CONSIDERED } as const;
    const standing = { status: Not(In(['cancelled', 'failed'])) };
    const dump = (await records.of(DumpRow).find(standing, newest)).find(isOfIt);
    if (!dump || dump.sizeBytes !== null) return dump;
    // The same file name with other contents is of another capture.
    const { name, sha256 } = output;
    const rivals = await records
      .of(AttachmentRow)
      .count({ dumpId: dump.id, name, sha256: Not(sha256) });
    return rivals > 0 ? undefined : dump;
  }
}
