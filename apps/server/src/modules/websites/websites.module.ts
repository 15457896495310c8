import { Module } from '@nestjs/common';
import { OutboundModule } from '../../platform/outbound/outbound.module';
import type { ServerModule } from '../../platform/server-module';
import { AlertsModule } from '../alerts/alerts.module';
import { CheckRecorder } from './check-recorder';
import { CheckScheduler } from './check-scheduler';
import { Checker } from './checker';
import { MonitoringLogsService } from './monitoring-logs.service';
import { WebsiteAlerts } from './website-alerts';
import { WebsiteMetrics } from './website-metrics';
import { MonitoringLogRow, WebsiteRow } from './website.entity';
import { WebsitesController } from './websites.controller';
import { websiteMigrations } from './websites.migrations';
import { WebsitesService } from './websites.service';

@Module({
  imports: [AlertsModule, OutboundModule],
  controllers: [WebsitesController],
  providers: [
    Checker,
    CheckRecorder,
    CheckScheduler,
    MonitoringLogsService,
    WebsiteAlerts,
    WebsiteMetrics,
    WebsitesService,
  ],
  exports: [WebsitesService],
})
export class WebsitesModule {}

export const websites: ServerModule = {
  module: WebsitesModule,
  entities: [WebsiteRow, MonitoringLogRow],
  migrations: websiteMigrations,
};
