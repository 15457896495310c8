import { createHash } from 'node:crypto';
import { constants, open, stat, type FileHandle } from 'node:fs/promises';
import { Injectable } from '@nestjs/common';
import { formatBytes, type MemoryDump } from '@parapet/core';
import { freeingSpentChunks } from '@parapet/engines';
import { flushFolder } from '../../../platform/blobs/blob-folder';
import { Database } from '../../../platform/database/database';
import { currentOrganisation, type Scope } from '../../../platform/database/scope';
import { Refusal } from '../../../platform/http/refusal';
import { Routines } from '../../../platform/time/routines';
import { DumpBook } from '../dump-book';
import { DumpFiles } from '../dump-files';
import { MemorySettings } from '../memory-settings';
import { DumpRow } from '../memory.entity';
import type { Announced } from './tus-headers';

// The most that a crash can cost a client that sends everything in one request.
const SAVED_EVERY_BYTES = 64 * 1024 * 1024;

interface Part {
  offset: number;
  bytes: AsyncIterable<Uint8Array>;
  /** Ends the request that brings it. */
  hangUp(): void;
}

type Upload = DumpRow & { sizeBytes: number };

const noRoomFor = (name: string): Refusal =>
  new Refusal(507, 'disk_full', `The server's disk has no room for ${name}`);

/** Dumps that arrive in parts. The row counts only bytes that are flushed, so a crash spoils none. */
@Injectable()
export class UploadsService {
  private readonly writers = new Map<string, { hangUp(): void; ended: Promise<unknown> }>();

  constructor(
    private readonly database: Database,
    private readonly book: DumpBook,
    private readonly files: DumpFiles,
    private readonly settings: MemorySettings,
    routines: Routines,
  ) {
    routines.atStop(async () => {
      await Promise.all([...this.writers.keys()].map((id) => this.stopWriting(id)));
    });
  }

  async create(scope: Scope, { name, size, fingerprint: given }: Announced): Promise<MemoryDump> {
    const { maxUploadBytes } = this.settings;
    if (size === 0) throw new Refusal(400, 'empty_file', `${name} is empty.`);
    if (size > maxUploadBytes) {
      throw Refusal.tooLarge(`${name} is over the limit of ${formatBytes(maxUploadBytes)} a dump`);
    }
    const identity = JSON.stringify([
      currentOrganisation(scope),
      scope.actor.id,
      name,
      size,
      given,
    ]);
    const fingerprint = given ? createHash('sha256').update(identity).digest('hex') : null;
    const free = await this.files.freeBytes();
    const row = await this.database.write(scope, async (tx) => {
      const status = 'uploading';
      const earlier = fingerprint && (await tx.of(DumpRow).findOne({ fingerprint, status }));
      if (earlier) {
        const what = `Resumed the upload after ${formatBytes(earlier.received)}`;
        return this.book.change(tx, earlier, {}, { verb: 'resume', what });
      }
      if (size > free) throw noRoomFor(name);
      const dump = { fileName: name, sizeBytes: size, source: 'Upload', fingerprint };
      return this.book.open(tx, { ...dump, status }, `Began to upload ${formatBytes(size)}`);
    });
    return this.book.present(row);
  }

  /** A client that asks again has lost its connection, which may yet look alive from here. */
  async atRest(scope: Scope, id: string): Promise<Upload> {
    await this.find(scope, id);
    await this.stopWriting(id);
    return this.find(scope, id);
  }

  /** Returns how many bytes have now arrived. */
  async append(scope: Scope, id: string, part: Part): Promise<number> {
    await this.find(scope, id);
    while (this.writers.has(id)) await this.stopWriting(id);
    const writing = this.write(scope, id, part).finally(() => this.writers.delete(id));
    this.writers.set(id, { hangUp: () => part.hangUp(), ended: writing.catch(() => {}) });
    return writing;
  }

  async terminate(scope: Scope, id: string): Promise<DumpRow> {
    const cancelled = await this.database.write(scope, async (tx) => {
      const row = await this.book.get(tx, id);
      if (row.status !== 'uploading') throw Refusal.conflict('This upload has already ended');
      const step = { verb: 'cancel', what: 'Cancelled the upload' };
      return this.book.change(tx, row, { status: 'cancelled', received: 0 }, step);
    });
    await this.discard(id);
    return cancelled;
  }

  async discard(id: string): Promise<void> {
    await this.stopWriting(id);
    await this.files.removeUpload(id);
  }

  private async stopWriting(id: string): Promise<void> {
    const writer = this.writers.get(id);
    writer?.hangUp();
    await writer?.ended;
  }

  private async find(scope: Scope, id: string): Promise<Upload> {
    const row = await this.book.get(this.database.read(scope), id);
    const { sizeBytes, status, fileName, error } = row;
    if (sizeBytes === null) throw Refusal.notFound(`upload with the id ${id}`);
    if (status !== 'uploading') {
      if (row.received === sizeBytes) return { ...row, sizeBytes };
      throw new Refusal(410, 'upload_ended', error ?? `The upload of ${fileName} was cancelled`);
    }
    // A backup holds the row of an unfinished upload, but not its bytes.
    const { size } = await stat(this.files.uploadPath(id)).catch(() => ({ size: 0 }));
    return { ...row, sizeBytes, received: Math.min(row.received, size) };
  }

  private async write(scope: Scope, id: string, { offset, bytes }: Part): Promise<number> {
    const upload = await this.find(scope, id);
    const { fileName, sizeBytes, received } = upload;
    if (offset !== received) {
      const message = `${received} bytes of ${fileName} have arrived, so a part cannot start at ${offset}`;
      throw new Refusal(409, 'wrong_offset', message);
    }
    if (upload.status !== 'uploading') throw Refusal.conflict(`${fileName} has arrived whole`);
    const { O_CREAT, O_WRONLY } = constants;
    const file = await open(this.files.uploadPath(id), O_CREAT | O_WRONLY, 0o600);
    let [position, saved] = [offset, offset];
    try {
      for await (const chunk of freeingSpentChunks(bytes)) {
        if (position + chunk.length > sizeBytes) {
          position = offset;
          throw Refusal.tooLarge(`${fileName} is longer than its Upload-Length of ${sizeBytes}`);
        }
        for (let done = 0; done < chunk.length;)
          done += (await file.write(chunk, done, null, position + done)).bytesWritten;
        position += chunk.length;
        this.book.advance(upload, position / sizeBytes);
        if (position - saved < SAVED_EVERY_BYTES || position === sizeBytes) continue;
        await this.save(scope, id, file, (saved = position));
      }
      return position;
    } catch (error) {
      throw (error as NodeJS.ErrnoException).code === 'ENOSPC' ? noRoomFor(fileName) : error;
    } finally {
      this.book.advance(upload, position / sizeBytes);
      await this.save(scope, id, file, position).finally(() => file.close());
    }
  }

  private async save(scope: Scope, id: string, file: FileHandle, received: number): Promise<void> {
    await file.sync();
    await flushFolder(this.files.uploads);
    await this.database.write(scope, async (tx) => {
      const row = await tx.of(DumpRow).findOne({ id, status: 'uploading' });
      if (!row) return;
      if (received !== row.sizeBytes) return this.book.change(tx, row, { received });
      const step = { verb: 'receive', what: 'Finished the upload' };
      return this.book.change(tx, row, { received, status: 'pending' }, step);
    });
  }
}
