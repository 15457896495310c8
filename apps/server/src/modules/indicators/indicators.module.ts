import { Module } from '@nestjs/common';
import type { ServerModule } from '../../platform/server-module';
import { AlertsModule } from '../alerts/alerts.module';
import { Claims } from './claims';
import { ClaimRow, IndicatorListRow } from './indicator.entity';
import { IndicatorsController } from './indicators.controller';
import { indicatorMigrations } from './indicators.migrations';
import { IndicatorsService } from './indicators.service';
import { ListLoader } from './list-loader';
import { Matchers } from './matchers';
import { Matching } from './matching';

@Module({
  imports: [AlertsModule],
  controllers: [IndicatorsController],
  providers: [Claims, IndicatorsService, ListLoader, Matchers, Matching],
  exports: [IndicatorsService],
})
export class IndicatorsModule {}

export const indicators: ServerModule = {
  module: IndicatorsModule,
  entities: [IndicatorListRow, ClaimRow],
  migrations: indicatorMigrations,
};
