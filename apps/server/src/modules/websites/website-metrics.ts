import { Injectable } from '@nestjs/common';
import { formatPercent, UPTIME_WINDOW } from '@parapet/core';
import { MoreThan } from 'typeorm';
import { Database } from '../../platform/database/database';
import type { Scope } from '../../platform/database/scope';
import { Metrics, type Unmeasured } from '../../platform/metrics/metrics';
import { Clock } from '../../platform/time/clock';
import { WebsiteRow } from './website.entity';

@Injectable()
export class WebsiteMetrics {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    metrics: Metrics,
  ) {
    metrics.register('websites', (scope) => database.read(scope).of(WebsiteRow).count());
    metrics.register('websitesDown', (scope) =>
      database.read(scope).of(WebsiteRow).count({ status: 'error' }),
    );
    metrics.register('systemUptime', (scope) => this.uptime(scope));
  }

  /** Each site counts once, however long it has been watched. */
  private async uptime(scope: Scope): Promise<string | Unmeasured> {
    const mean = await this.database
      .read(scope)
      .of(WebsiteRow)
      .query({ lastCheckedAt: MoreThan(this.clock.iso(-UPTIME_WINDOW)) })
      .select('AVG(100.0 * row.upMs / (row.upMs + row.downMs))', 'percent')
      .getRawOne<{ percent: number | string | null }>();
    const percent = mean?.percent ?? null;
    return percent === null
      ? { reason: 'No website has been checked in the last 24 hours' }
      : formatPercent(Number(percent));
  }
}
