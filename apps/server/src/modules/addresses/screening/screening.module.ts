import { Module } from '@nestjs/common';
import type { ServerModule } from '../../../platform/server-module';
import { IndicatorsModule } from '../../indicators/indicators.module';
import { AddressScreening } from './address-screening';
import { LabelRow } from './label.entity';
import { LabelsService } from './labels.service';
import { ScreeningController } from './screening.controller';
import { screeningMigrations } from './screening.migrations';

@Module({
  imports: [IndicatorsModule],
  controllers: [ScreeningController],
  providers: [AddressScreening, LabelsService],
  exports: [AddressScreening, LabelsService],
})
export class ScreeningModule {}

export const addressScreening: ServerModule = {
  module: ScreeningModule,
  entities: [LabelRow],
  migrations: screeningMigrations,
};
