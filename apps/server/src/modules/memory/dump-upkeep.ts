import { readdir } from 'node:fs/promises';
import { Injectable } from '@nestjs/common';
import { DAY } from '@parapet/core';
import { LessThan } from 'typeorm';
import { RetentionPeriod } from '../../platform/blobs/retention-period';
import { Database } from '../../platform/database/database';
import { SYSTEM_SCOPE } from '../../platform/database/scope';
import { Clock } from '../../platform/time/clock';
import { Retention } from '../../platform/time/retention';
import { DumpBook } from './dump-book';
import { DumpFiles } from './dump-files';
import { DumpRow } from './memory.entity';
import { UploadsService } from './uploads/uploads.service';

const RESUMABLE_DAYS = 7;

/** Dumps expire as other evidence does, and an upload sooner if nobody resumes it. */
@Injectable()
export class DumpUpkeep {
  constructor(
    private readonly database: Database,
    private readonly book: DumpBook,
    private readonly files: DumpFiles,
    private readonly uploads: UploadsService,
    private readonly clock: Clock,
    period: RetentionPeriod,
    retention: Retention,
  ) {
    retention.register('memory dumps', async () => {
      await database.deleteGradually(DumpRow, { createdAt: LessThan(period.cutOff()) });
      await this.giveUpIdleUploads();
      await this.removeLeftovers();
    });
  }

  private giveUpIdleUploads(): Promise<void> {
    return this.database.write(SYSTEM_SCOPE, async (tx) => {
      const updatedAt = LessThan(this.clock.iso(-RESUMABLE_DAYS * DAY));
      const error = `The upload was not resumed within ${RESUMABLE_DAYS} days`;
      for (const row of await tx.of(DumpRow).find({ status: 'uploading', updatedAt })) {
        const changes = { status: 'failed', error, received: 0 } as const;
        await this.book.change(tx, row, changes, { verb: 'expire', what: error });
      }
    });
  }

  private async removeLeftovers(): Promise<void> {
    for (const id of await readdir(this.files.uploads)) {
      const row = await this.database.read(SYSTEM_SCOPE).of(DumpRow).findOne({ id });
      const isNeeded = row && !row.evidenceId && (row.status === 'uploading' || row.received > 0);
      if (!isNeeded) await this.uploads.discard(id);
    }
  }
}
