import { Injectable } from '@nestjs/common';
import { formatPercent } from '@parapet/core';
import { Database } from '../../platform/database/database';
import { Metrics } from '../../platform/metrics/metrics';
import { Clock } from '../../platform/time/clock';
import { readMeanUptime } from './history/uptime-reader';
import { WebsiteRow } from './website.entity';

@Injectable()
export class WebsiteMetrics {
  constructor(database: Database, clock: Clock, metrics: Metrics) {
    metrics.register('websites', (scope) => database.read(scope).of(WebsiteRow).count());
    metrics.register('websitesDown', (scope) =>
      database.read(scope).of(WebsiteRow).count({ state: 'down' }),
    );
    metrics.register('systemUptime', async (scope) => {
      const percent = await readMeanUptime(database.read(scope), clock.now());
      return percent === null
        ? { reason: 'No website has been observed in the last 24 hours' }
        : formatPercent(Number(percent));
    });
  }
}
