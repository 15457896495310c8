import { Injectable } from '@nestjs/common';
import { api, DAY, MINUTE, type MonitoringLog, type Page, type PageQuery } from '@parapet/core';
import { LessThan, Not } from 'typeorm';
import { z } from 'zod';
import { Config } from '../../platform/config/config';
import { Database } from '../../platform/database/database';
import { SYSTEM_SCOPE, type Scope } from '../../platform/database/scope';
import { Clock } from '../../platform/time/clock';
import { Retention } from '../../platform/time/retention';
import { Routines } from '../../platform/time/routines';
import { MonitoringLogRow } from './website.entity';

const KEPT_FOR = 30 * DAY;

const variablesSchema = z.object({
  PARAPET_CHECK_LOGS_KEPT: z.coerce
    .number({ error: 'must be a whole number, at least 1' })
    .int()
    .min(1)
    .default(200_000),
});

@Injectable()
export class MonitoringLogsService {
  private readonly mostKept: number;

  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    config: Config,
    retention: Retention,
    routines: Routines,
  ) {
    this.mostKept = config.read(variablesSchema).PARAPET_CHECK_LOGS_KEPT;
    retention.register('monitoring logs', () => this.prune());
    // Ten thousand sites would write three times the limit between two hourly prunings.
    routines.every('monitoring logs', MINUTE, () => this.prune());
  }

  list(scope: Scope, query: PageQuery & { websiteId?: string }): Promise<Page<MonitoringLog>> {
    const { websiteId } = query;
    const logs = this.database.read(scope).of(MonitoringLogRow);
    return logs.page(api.monitoringLogs.list, query, websiteId ? { websiteId } : {});
  }

  /** Failures have a limit of their own, so that routine checks do not push them out. */
  private async prune(): Promise<void> {
    const logs = this.database.read(SYSTEM_SCOPE).of(MonitoringLogRow);
    for (const status of ['critical' as const, Not('critical' as const)]) {
      const oldestKept = await logs
        .query({ status })
        .select('row.checkedAt', 'at')
        .orderBy('row.checkedAt', 'DESC')
        .offset(this.mostKept - 1)
        .limit(1)
        .getRawOne<{ at: string }>();
      const expiry = this.clock.iso(-KEPT_FOR);
      const checkedAt = LessThan(oldestKept && oldestKept.at > expiry ? oldestKept.at : expiry);
      await this.database.deleteGradually(MonitoringLogRow, { status, checkedAt });
    }
  }
}
