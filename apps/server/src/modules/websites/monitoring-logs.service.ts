import { Injectable } from '@nestjs/common';
import { api, DAY, type MonitoringLog, type Page, type PageQuery } from '@parapet/core';
import { In, LessThan } from 'typeorm';
import { Database } from '../../platform/database/database';
import { SYSTEM_SCOPE, type Scope } from '../../platform/database/scope';
import { Clock } from '../../platform/time/clock';
import { Retention } from '../../platform/time/retention';
import { MonitoringLogRow } from './website.entity';

const KEPT_FOR = 30 * DAY;
const DELETED_AT_ONCE = 500;

@Injectable()
export class MonitoringLogsService {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    retention: Retention,
  ) {
    retention.register('monitoring logs', () => this.prune());
  }

  list(scope: Scope, query: PageQuery & { websiteId?: string }): Promise<Page<MonitoringLog>> {
    const { websiteId } = query;
    const logs = this.database.read(scope).of(MonitoringLogRow);
    return logs.page(api.monitoringLogs.list, query, websiteId ? { websiteId } : {});
  }

  private async prune(): Promise<void> {
    const expired = { checkedAt: LessThan(this.clock.iso(-KEPT_FOR)) };
    let deleted: number;
    do {
      deleted = await this.database.write(SYSTEM_SCOPE, async (tx) => {
        const logs = await tx.of(MonitoringLogRow).find(expired, { limit: DELETED_AT_ONCE });
        return tx.of(MonitoringLogRow).delete({ id: In(logs.map(({ id }) => id)) });
      });
    } while (deleted === DELETED_AT_ONCE);
  }
}
