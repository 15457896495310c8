import { Injectable } from '@nestjs/common';
import {
  excerpt,
  ReadReport,
  reportUnreadable,
  walkArchive,
  type FileEntry,
} from '@parapet/engines';
import { Evidence } from '../../platform/blobs/evidence';
import {
  FileFormats,
  type ImportedFile,
  type ImportOutcome,
} from '../../platform/blobs/file-formats';
import { Config } from '../../platform/config/config';
import { Database } from '../../platform/database/database';
import { newId } from '../../platform/database/row';
import { stagingFolder } from '../../platform/event-store/event-writer';

/** The format of each capture, by its place in the archive. */
export type CapturePlaces = Map<number, string>;

export const NO_OUTCOME: ImportOutcome = {
  records: 0,
  duplicates: 0,
  skipped: 0,
  alerts: 0,
  warnings: [],
};

export const sumOf = (first: ImportOutcome, second: ImportOutcome): ImportOutcome => ({
  ...first,
  records: first.records + second.records,
  duplicates: first.duplicates + second.duplicates,
  skipped: first.skipped + second.skipped,
  alerts: first.alerts + second.alerts,
  warnings: [...first.warnings, ...second.warnings],
});

/**
 * Loads an archive's captures. Each becomes evidence of its own, since sessions are cut from it later,
 * and is committed by itself: if the import runs again, it is found to be a copy.
 */
@Injectable()
export class PackedCaptures {
  constructor(
    private readonly database: Database,
    private readonly evidence: Evidence,
    private readonly formats: FileFormats,
    private readonly config: Config,
  ) {}

  async load(archive: ImportedFile, places: CapturePlaces): Promise<ImportOutcome> {
    let total = NO_OUTCOME;
    if (places.size === 0) return total;
    const damage = new ReadReport();
    const scratch = stagingFolder(this.config);
    let index = 0;
    let done = 0;
    for await (const entry of walkArchive(archive.path, new ReadReport(), { scratch })) {
      const format = places.get(index++);
      if (format === undefined) continue;
      archive.signal.throwIfAborted();
      const progress = (share: number): void => archive.progress((done + share) / places.size);
      try {
        total = sumOf(total, await this.loadOne({ ...archive, progress }, entry, format));
      } catch (error) {
        reportUnreadable(damage, entry.name, error);
      }
      if (++done === places.size) break;
    }
    return { ...total, warnings: [...total.warnings, ...damage.warnings()] };
  }

  private async loadOne(
    archive: ImportedFile,
    entry: FileEntry,
    format: string,
  ): Promise<ImportOutcome> {
    const { scope, signal } = archive;
    const name = `${archive.name}/${entry.name}`;
    const {
      id: evidenceId,
      sha256,
      size,
    } = await this.evidence.bring(scope, { name, bytes: entry.bytes }, (_, row) =>
      Promise.resolve(row),
    );
    const path = this.evidence.pathOf(sha256);
    let outcome = NO_OUTCOME;
    await this.formats
      .find(format)
      ?.load({ ...archive, importId: newId(), evidenceId, name, path, sha256, size }, (write) =>
        this.database.write(scope, async (tx) => {
          signal.throwIfAborted();
          outcome = await write(tx);
        }),
      );
    const warnings = outcome.warnings.map((warning) => `${excerpt(entry.name)}: ${warning}`);
    return { ...outcome, warnings };
  }
}
