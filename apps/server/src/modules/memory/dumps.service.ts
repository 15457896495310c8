import { open } from 'node:fs/promises';
import { Injectable } from '@nestjs/common';
import {
  api,
  dumpHasEnded,
  type ByteWindow,
  type MemoryDump,
  type Page,
  type PageQuery,
  type ResponseOf,
} from '@parapet/core';
import { In } from 'typeorm';
import { Evidence } from '../../platform/blobs/evidence';
import { Database } from '../../platform/database/database';
import type { Scope } from '../../platform/database/scope';
import { Refusal } from '../../platform/http/refusal';
import { LiveBus } from '../../platform/live/live-bus';
import { DumpBook } from './dump-book';
import { DumpFiles } from './dump-files';
import { MemorySettings } from './memory-settings';
import { AttachmentRow, DumpRow } from './memory.entity';
import { UploadsService } from './uploads/uploads.service';

@Injectable()
export class DumpsService {
  constructor(
    private readonly database: Database,
    private readonly book: DumpBook,
    private readonly files: DumpFiles,
    private readonly uploads: UploadsService,
    private readonly settings: MemorySettings,
    private readonly evidence: Evidence,
    private readonly live: LiveBus,
  ) {}

  async list(scope: Scope, query: PageQuery): Promise<Page<MemoryDump>> {
    const page = await this.database.read(scope).of(DumpRow).page(api.memoryDumps.list, query);
    return { ...page, items: page.items.map((row) => this.book.present(row)) };
  }

  async get(scope: Scope, id: string): Promise<MemoryDump> {
    return this.book.present(await this.book.get(this.database.read(scope), id));
  }

  async folder(): Promise<ResponseOf<typeof api.memoryDumps.folder>> {
    const configured = this.settings.folder !== undefined;
    return { configured, files: configured ? await this.files.inFolder() : [] };
  }

  /** The file is read where it lies. */
  async take(scope: Scope, name: string): Promise<MemoryDump> {
    const file = await this.files.findInFolder(name);
    if (!file) throw Refusal.notFound(`file named ${name} in the server's folder for dumps`);
    const { sizeBytes } = file;
    if (sizeBytes === 0) throw new Refusal(400, 'empty_file', `${name} is empty.`);
    const row = await this.database.write(scope, async (tx) => {
      const waiting = { nameInFolder: name, status: In(['pending', 'analyzing']) };
      if (await tx.of(DumpRow).findOne(waiting)) {
        throw Refusal.conflict(`${name} is already being analysed`);
      }
      const dump = { fileName: name, nameInFolder: name, sizeBytes, received: sizeBytes };
      const source = "The server's folder";
      const what = `Took it from the server's folder, where it was last written at ${file.modifiedAt}`;
      return this.book.open(tx, { ...dump, source, status: 'pending' }, what);
    });
    return this.book.present(row);
  }

  async bytes(
    scope: Scope,
    id: string,
    { offset, length }: { offset: number; length: number },
  ): Promise<ByteWindow> {
    const dump = await this.book.get(this.database.read(scope), id);
    const path = await this.files.pathOf(dump);
    await this.database.write(scope, (tx) =>
      this.book.record(tx, dump, 'read', { offset, length }),
    );
    const file = await open(path);
    const { buffer, bytesRead } = await file
      .read(Buffer.alloc(length), 0, length, offset)
      .finally(() => file.close());
    return { offset, size: dump.received, base64: buffer.toString('base64', 0, bytesRead) };
  }

  async cancel(scope: Scope, id: string): Promise<MemoryDump> {
    const cancelled = await this.database.write(scope, async (tx) => {
      const row = await this.book.get(tx, id);
      if (row.status === 'uploading') return null;
      if (dumpHasEnded(row)) throw Refusal.conflict('This analysis has already ended');
      const step = { verb: 'cancel', what: 'Cancelled the analysis' };
      return this.book.change(tx, row, { status: 'cancelled' }, step);
    });
    return this.book.present(cancelled ?? (await this.uploads.terminate(scope, id)));
  }

  async repeat(scope: Scope, id: string): Promise<MemoryDump> {
    await this.files.pathOf(await this.book.get(this.database.read(scope), id));
    const repeated = await this.database.write(scope, async (tx) => {
      const row = await this.book.get(tx, id);
      if (!dumpHasEnded(row)) throw Refusal.conflict(`${row.fileName} is already being analysed`);
      const step = { verb: 'repeat', what: 'Asked for another analysis' };
      return this.book.change(tx, row, { status: 'pending', error: null }, step);
    });
    return this.book.present(repeated);
  }

  /** A file in the operator's folder stays there. */
  async remove(scope: Scope, id: string): Promise<void> {
    await this.database.write(scope, async (tx) => {
      const row = await this.book.get(tx, id);
      // This is what stops an analysis that is under way.
      await this.book.change(tx, row, { status: 'cancelled' });
      for (const { evidenceId } of [row, ...(await tx.of(AttachmentRow).find({ dumpId: id }))])
        if (evidenceId) await this.evidence.discard(tx, evidenceId);
      await tx.of(DumpRow).delete({ id });
      await this.book.record(tx, row, 'delete', { sha256: row.sha256 });
      this.live.changed(tx, ['memoryAnalyses'], row);
    });
    await this.uploads.discard(id);
  }
}
