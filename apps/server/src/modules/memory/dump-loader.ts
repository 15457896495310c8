import { Injectable } from '@nestjs/common';
import { DUMP_IMPORT_FORMAT } from '@parapet/core';
import { dumpFormatOf, isNamedAsDump, type Recognition, type Sample } from '@parapet/engines';
import {
  FileFormats,
  type CommitImport,
  type ImportedFile,
} from '../../platform/blobs/file-formats';
import { DumpBook } from './dump-book';

const QUEUED = { records: 1, duplicates: 0, skipped: 0, alerts: 0, warnings: [] };

// A raw dump has only its name, which yields to a format that knows the content.
function recognise({ name, bytes }: Sample): Recognition {
  if (dumpFormatOf(bytes)) return 'certain';
  if (!isNamedAsDump(name)) return 'no';
  return bytes.includes(0) ? 'likely' : 'possible';
}

/** A dump that comes as an import. That ends once the dump waits for analysis, under the same id. */
@Injectable()
export class DumpLoader {
  constructor(
    private readonly book: DumpBook,
    formats: FileFormats,
  ) {
    formats.register({
      id: DUMP_IMPORT_FORMAT,
      title: 'Memory dump',
      holds: 'samples',
      recognise,
      load: (file, commit) => this.load(file, commit),
    });
  }

  private load(file: ImportedFile, commit: CommitImport): Promise<void> {
    const { importId: id, name: fileName, classification, evidenceId, sha256, size } = file;
    const stored = { evidenceId, sha256, sizeBytes: size, received: size };
    const dump = { ...stored, id, fileName, classification, createdAt: file.broughtAt };
    return commit(async (tx) => {
      const what = `Imported it, with the SHA-256 ${sha256}`;
      await this.book.open(tx, { ...dump, status: 'pending', source: 'Import' }, what);
      return QUEUED;
    });
  }
}
