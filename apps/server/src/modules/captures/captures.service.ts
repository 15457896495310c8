import { Injectable } from '@nestjs/common';
import { api, type Capture, type Page, type PageQuery } from '@parapet/core';
import { In, LessThan } from 'typeorm';
import { RetentionPeriod } from '../../platform/blobs/retention-period';
import { Database } from '../../platform/database/database';
import { SYSTEM_SCOPE, type Scope } from '../../platform/database/scope';
import { placeOfEvent } from '../../platform/event-store/event-search';
import { EventUpkeep } from '../../platform/event-store/event-upkeep';
import { Retention } from '../../platform/time/retention';
import { CaptureRow } from './capture.entity';

@Injectable()
export class CapturesService {
  constructor(
    private readonly database: Database,
    period: RetentionPeriod,
    retention: Retention,
    upkeep: EventUpkeep,
  ) {
    // A capture whose events went to make room can be imported again.
    upkeep.whenStreamsExpire((tx, ids) => tx.of(CaptureRow).delete({ id: In(ids) }));
    retention.register('captures', () =>
      database.write(SYSTEM_SCOPE, (tx) =>
        tx.of(CaptureRow).delete({ importedAt: LessThan(period.cutOff()) }),
      ),
    );
  }

  async fileOf(scope: Scope, eventId: string): Promise<string | null> {
    const id = placeOfEvent(eventId)?.stream ?? '';
    return (await this.database.read(scope).of(CaptureRow).findOne({ id }))?.file ?? null;
  }

  list(scope: Scope, query: PageQuery): Promise<Page<Capture>> {
    return this.database.read(scope).of(CaptureRow).page(api.captures.list, query);
  }
}
