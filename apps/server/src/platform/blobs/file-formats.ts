import { Injectable } from '@nestjs/common';
import type { Classification, Import, ImportFormat } from '@parapet/core';
import type { Format } from '@parapet/engines';
import type { Transaction } from '../database/database';
import type { Scope } from '../database/scope';

/** A file in the evidence store, waiting to be read. */
export interface ImportedFile {
  importId: string;
  evidenceId: string;
  name: string;
  /** What is derived from the file inherits this. */
  classification: Classification;
  path: string;
  sha256: string;
  size: number;
  /** The zone of times that name none. */
  zone: string;
  /** What the sender said of times that name no zone or year. */
  given: { zone?: string; year?: number };
  /** When the file was last written, if the sender knew. ISO 8601. */
  modifiedAt?: string;
  /** ISO 8601. */
  broughtAt: string;
  scope: Scope;
  /** Aborted when the import is cancelled or the server stops. */
  signal: AbortSignal;
  /** From 0 to 1. */
  progress(share: number): void;
}

export type ImportOutcome = Pick<
  Import,
  'records' | 'duplicates' | 'skipped' | 'alerts' | 'warnings'
> &
  Partial<Pick<Import, 'assumed'>>;

/** Runs `write` in the transaction that marks the import done. Throws if it was cancelled. */
export type CommitImport = (write: (tx: Transaction) => Promise<ImportOutcome>) => Promise<void>;

export interface FileFormat extends Format, Pick<ImportFormat, 'holds'> {
  /** Where it takes less than an import may be. */
  maxBytes?: number;
  /**
   * Does the slow work and then calls `commit` once, before which nothing may be visible. After a
   * crash it runs again. A `DamagedFile` fails the import with its message.
   */
  load(file: ImportedFile, commit: CommitImport): Promise<void>;
}

/** What can be imported. Modules register their formats, so that the importer names none. */
@Injectable()
export class FileFormats {
  private readonly formats = new Map<string, FileFormat>();

  register(format: FileFormat): void {
    this.formats.set(format.id, format);
  }

  all(): FileFormat[] {
    return [...this.formats.values()].sort((a, b) => a.id.localeCompare(b.id));
  }

  find(id: string): FileFormat | undefined {
    return this.formats.get(id);
  }
}
