import { Module } from '@nestjs/common';
import { OutboundModule } from '../../platform/outbound/outbound.module';
import type { ServerModule } from '../../platform/server-module';
import { AlertsModule } from '../alerts/alerts.module';
import { IndicatorsModule } from '../indicators/indicators.module';
import { Fetchers } from './fetchers';
import { IntelKinds } from './intel/intel-kinds';
import { TaxiiDiscoverer } from './intel/taxii-discovery';
import { SourceEditor } from './source-editor';
import { SourceHealth } from './source-health';
import { SourceKeys } from './source-keys';
import { SourceKinds } from './source-kinds';
import { SourceRunner } from './source-runner';
import { SourceSchedule } from './source-schedule';
import { SourceRow } from './source.entity';
import { SourcesController } from './sources.controller';
import { sourceMigrations } from './sources.migrations';
import { SourcesService } from './sources.service';

@Module({
  imports: [AlertsModule, IndicatorsModule, OutboundModule],
  controllers: [SourcesController],
  providers: [
    Fetchers,
    IntelKinds,
    SourceEditor,
    SourceHealth,
    SourceKeys,
    SourceKinds,
    SourceRunner,
    SourceSchedule,
    SourcesService,
    TaxiiDiscoverer,
  ],
  exports: [SourceKinds, SourcesService],
})
export class SourcesModule {}

export const sources: ServerModule = {
  module: SourcesModule,
  entities: [SourceRow],
  migrations: sourceMigrations,
};
