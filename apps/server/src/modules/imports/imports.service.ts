import { Injectable } from '@nestjs/common';
import {
  api,
  DETECTION_BYTES,
  formatBytes,
  MAX_IMPORT_BYTES,
  type Import,
  type ImportFormat,
  type Page,
  type PageQuery,
  type UploadOptions,
} from '@parapet/core';
import { peek, type ByteSource } from '@parapet/engines';
import { LessThan } from 'typeorm';
import { Audit } from '../../platform/audit/audit';
import { Evidence } from '../../platform/blobs/evidence';
import { RetentionPeriod } from '../../platform/blobs/retention-period';
import { Database } from '../../platform/database/database';
import { currentOrganisation, SYSTEM_SCOPE, type Scope } from '../../platform/database/scope';
import { Refusal } from '../../platform/http/refusal';
import { LiveBus } from '../../platform/live/live-bus';
import { Retention } from '../../platform/time/retention';
import { FormatChoice } from './format-choice';
import { ImportRunner } from './import-runner';
import { ImportRow } from './import.entity';

export interface Upload extends UploadOptions {
  bytes: ByteSource;
  /** Where the sender states it, a file that is too large is refused at once. */
  size?: number;
  /** Refuses anything but a log. */
  eventsOnly?: boolean;
}

const NOTHING_YET = {
  records: 0,
  duplicates: 0,
  skipped: 0,
  alerts: 0,
  error: null,
  finishedAt: null,
};

function requireWithinLimit(name: string, size: number, limit: number): void {
  if (size <= limit) return;
  throw Refusal.tooLarge(`${name} is over the limit of ${formatBytes(limit)} a file`);
}

async function* limited(
  { name, bytes, size: stated = 0 }: Upload,
  limit = MAX_IMPORT_BYTES,
): AsyncGenerator<Uint8Array> {
  requireWithinLimit(name, stated, limit);
  let size = 0;
  for await (const chunk of bytes) {
    requireWithinLimit(name, (size += chunk.length), limit);
    yield chunk;
  }
}

@Injectable()
export class ImportsService {
  constructor(
    private readonly database: Database,
    private readonly choice: FormatChoice,
    private readonly evidence: Evidence,
    private readonly runner: ImportRunner,
    private readonly audit: Audit,
    private readonly live: LiveBus,
    period: RetentionPeriod,
    retention: Retention,
  ) {
    retention.register('imports', () =>
      database.write(SYSTEM_SCOPE, (tx) =>
        tx.of(ImportRow).delete({ finishedAt: LessThan(period.cutOff()) }),
      ),
    );
  }

  async list(scope: Scope, query: PageQuery): Promise<Page<Import>> {
    const page = await this.database.read(scope).of(ImportRow).page(api.imports.list, query);
    return { ...page, items: page.items.map((row) => this.runner.present(row)) };
  }

  async get(scope: Scope, id: string): Promise<Import> {
    return this.runner.present(await this.database.read(scope).of(ImportRow).get(id, 'import'));
  }

  async detect(upload: Upload): Promise<ImportFormat> {
    const { head, close } = await peek(upload.bytes, DETECTION_BYTES);
    await close();
    return this.choice.choose(upload, head);
  }

  /** Resolves once the file is on the disk and its job is committed, so that it will be read. */
  async start(scope: Scope, upload: Upload): Promise<Import> {
    const organisationId = currentOrganisation(scope);
    const { head, whole, close } = await peek(limited(upload), DETECTION_BYTES);
    try {
      const { id: format, holds, maxBytes } = await this.choice.choose(upload, head);
      if (upload.eventsOnly && holds !== 'events') {
        throw Refusal.forbidden(
          `An ingest token can only send events, and ${upload.name} holds ${holds}`,
        );
      }
      const { name, tz: zone = null, year = null, modified: modifiedAt = null } = upload;
      const bytes = maxBytes ? limited({ ...upload, bytes: whole }, maxBytes) : whole;
      return await this.evidence.bring(scope, { name, bytes }, async (tx, evidence) => {
        const { classification, sha256, size, broughtBy, broughtAt } = evidence;
        const row = await tx.of(ImportRow).insert({
          ...NOTHING_YET,
          organisationId,
          classification,
          evidenceId: evidence.id,
          file: name,
          format,
          zone,
          year,
          modifiedAt,
          sha256,
          size,
          status: 'queued',
          warnings: [],
          assumed: [],
          createdBy: broughtBy,
          createdAt: broughtAt,
        });
        await this.runner.queue.enqueue(tx, { id: row.id }, { key: row.id });
        await this.audit.record(tx, 'import.create', { ...row, name }, { format, sha256, size });
        this.live.changed(tx, ['imports'], row);
        return this.runner.present(row);
      });
    } finally {
      await close();
    }
  }

  /** For the server's own imports: resolves when it has ended, in whatever way. Not from a job. */
  async importFile(scope: Scope, upload: Upload, signal?: AbortSignal): Promise<Import> {
    const { id } = await this.start(scope, upload);
    return this.runner.ending(scope, id, signal);
  }

  cancel(scope: Scope, id: string): Promise<Import> {
    return this.database.write(scope, async (tx) => {
      const { evidenceId } = await tx.of(ImportRow).get(id, 'import');
      const ended = await this.runner.end(tx, id, { status: 'cancelled' });
      if (!ended) throw Refusal.conflict('This import has already ended');
      await this.runner.queue.cancel(tx, id);
      await this.evidence.discard(tx, evidenceId);
      return ended;
    });
  }
}
