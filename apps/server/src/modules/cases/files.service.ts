import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { open } from 'node:fs/promises';
import type { Readable } from 'node:stream';
import { Injectable } from '@nestjs/common';
import { formatBytes, type CaseFile, type CustodyStep } from '@parapet/core';
import type { ByteSource } from '@parapet/engines';
import { z } from 'zod';
import { Evidence } from '../../platform/blobs/evidence';
import { Config } from '../../platform/config/config';
import { Database, type Records } from '../../platform/database/database';
import { organisationScope, type Scope } from '../../platform/database/scope';
import { Refusal } from '../../platform/http/refusal';
import { CaseBook } from './case-book';
import { requireUnclosed, type CaseEdit } from './case-edit';
import { CaseEntryRow, CaseFileRow } from './case.entity';

const RANGE = 'must be a whole number of megabytes from 1 to 50000';
const variablesSchema = z.object({
  PARAPET_ATTACHMENT_MB: z.coerce
    .number({ error: RANGE })
    .int(RANGE)
    .min(1, RANGE)
    .max(50_000, RANGE)
    .default(1000),
});

const MISSING = 'Its bytes are missing from the evidence folder';
const STEP_WORDS: Record<CustodyStep, string> = {
  added: 'Attached',
  downloaded: 'Downloaded',
  verified: 'Verified',
  failed: 'Verification failed for',
  removed: 'Removed',
};

interface Attachment {
  name: string;
  bytes: ByteSource;
  /** Where the sender states it, a file that is too large is refused at once. */
  size?: number;
}

type Place = { id: string; file: string };

const isMissing = (error: unknown): boolean => (error as NodeJS.ErrnoException).code === 'ENOENT';

/** A case's attachments, and the record of who handled each. */
@Injectable()
export class FilesService {
  readonly maxBytes: number;

  constructor(
    private readonly database: Database,
    private readonly book: CaseBook,
    private readonly evidence: Evidence,
    config: Config,
  ) {
    this.maxBytes = config.read(variablesSchema).PARAPET_ATTACHMENT_MB * 1_000_000;
  }

  async of(records: Records, caseId: string, id?: string): Promise<CaseFile[]> {
    const inOrder = { order: { id: 'ASC' } } as const;
    const files = await records.of(CaseFileRow).find({ caseId, ...(id && { id }) }, inOrder);
    const entries = await records.of(CaseEntryRow).find({ caseId, kind: 'file' }, inOrder);
    return files.map((file) => ({
      ...file,
      custody: entries.flatMap(({ fileId, step, by, at }) =>
        step && fileId === file.id ? { step, by, at } : [],
      ),
    }));
  }

  async attach(scope: Scope, id: string, { name, bytes, size = 0 }: Attachment): Promise<CaseFile> {
    const target = await this.book.find(this.database.read(scope), id);
    requireUnclosed(target);
    const { maxBytes } = this;
    const tooLarge = Refusal.tooLarge(`${name} is over the limit of ${formatBytes(maxBytes)}`);
    if (size > maxBytes) throw tooLarge;
    const [md5, sha1] = [createHash('md5'), createHash('sha1')];
    async function* hashed(): AsyncGenerator<Uint8Array> {
      let seen = 0;
      for await (const chunk of bytes) {
        if ((seen += chunk.length) > maxBytes) throw tooLarge;
        md5.update(chunk);
        sha1.update(chunk);
        yield chunk;
      }
    }
    const owners = organisationScope(target.organisationId, scope);
    return this.evidence.bring(owners, { name, bytes: hashed(), held: true }, async (tx, kept) => {
      const row = await this.book.find(tx, target.id);
      const { result } = await this.book.edit(tx, row, 'attach', async (edit) => {
        requireUnclosed(row);
        const file = await tx.of(CaseFileRow).insert({
          ...edit.owner,
          evidenceId: kept.id,
          name,
          size: kept.size,
          sha256: kept.sha256,
          sha1: sha1.digest('hex'),
          md5: md5.digest('hex'),
          problem: null,
          removedAt: null,
          rulesVersion: null,
          scanNews: null,
        });
        return this.record(edit, file, 'added');
      });
      return result;
    });
  }

  async download(scope: Scope, place: Place): Promise<{ file: CaseFile; bytes: Readable }> {
    const { sha256 } = await this.find(this.database.read(scope), place);
    const handle = await open(this.evidence.pathOf(sha256)).catch((error: unknown) => {
      throw isMissing(error) ? Refusal.conflict(MISSING) : error;
    });
    try {
      const file = await this.handle(scope, place, 'download', async () => 'downloaded');
      return { file, bytes: handle.createReadStream() };
    } catch (error) {
      await handle.close();
      throw error;
    }
  }

  async verify(scope: Scope, place: Place): Promise<CaseFile> {
    const problem = await this.problemOf(await this.find(this.database.read(scope), place));
    return this.handle(scope, place, 'verify', async ({ tx }, file) => {
      await tx.of(CaseFileRow).updateRow(file, { problem });
      return problem ? 'failed' : 'verified';
    });
  }

  async remove(scope: Scope, place: Place): Promise<void> {
    await this.handle(scope, place, 'remove-file', async ({ tx, row, now }, file) => {
      requireUnclosed(row);
      await tx.of(CaseFileRow).updateRow(file, { removedAt: now });
      await this.evidence.discard(tx, file.evidenceId);
      return 'removed';
    });
  }

  private async problemOf({ sha256 }: CaseFileRow): Promise<string | null> {
    const hash = createHash('sha256');
    try {
      const chunks: AsyncIterable<Buffer> = createReadStream(this.evidence.pathOf(sha256));
      for await (const chunk of chunks) hash.update(chunk);
    } catch (error) {
      if (isMissing(error)) return MISSING;
      throw error;
    }
    const found = hash.digest('hex');
    return found === sha256 ? null : `Its bytes have changed: their SHA-256 is now ${found}`;
  }

  private async find(records: Records, { id, file: fileId }: Place): Promise<CaseFileRow> {
    const { id: caseId } = await this.book.find(records, id);
    const file = await records.of(CaseFileRow).findOne({ caseId, id: fileId });
    if (!file) throw Refusal.notFound(`file ${fileId} in this case`);
    if (file.removedAt) throw Refusal.conflict(`${file.name} has been removed`);
    return file;
  }

  private handle(
    scope: Scope,
    place: Place,
    action: string,
    work: (edit: CaseEdit, file: CaseFileRow) => Promise<CustodyStep>,
  ): Promise<CaseFile> {
    return this.book.change(scope, place.id, action, async (edit) => {
      const file = await this.find(edit.tx, place);
      return this.record(edit, file, await work(edit, file));
    });
  }

  private async record(edit: CaseEdit, file: CaseFileRow, step: CustodyStep): Promise<CaseFile> {
    const { id, name, sha256 } = file;
    await edit.add({ kind: 'file', text: `${STEP_WORDS[step]} ${name}`, fileId: id, step });
    // In the audit chain, the hash cannot be changed unnoticed.
    const isOpen = edit.row.classification === 'unclassified';
    Object.assign(edit.details, { file: id, step }, isOpen && { sha256 });
    const [recorded] = await this.of(edit.tx, edit.row.id, id);
    return recorded as CaseFile;
  }
}
